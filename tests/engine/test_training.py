import numpy as np

from go_regress_engine.evaluation.evaluator import Evaluator
from go_regress_engine.patterns.matcher import Matcher
from go_regress_engine.patterns.weights import UNIT, Weights
from go_regress_engine.reading.tactics import Reader
from go_regress_engine.tunables import Tunables
from support.diagrams import Engine
from tools.training import fit_evaluation, fit_patterns
from tools.training.games import Game
from tools.training.pattern_examples import examples_of
from tools.training.replay import turn_at
from tools.training.tunables_file import values_under

MOVES = [24, 16, 30, 17, 23, 10, 18, 11]


def saved_game(folder):
    """On 7x7. The labels say that the move played was best, and that Black owns everything."""
    policy = np.full((len(MOVES), 50), 0.001, np.float16)
    policy[range(len(MOVES)), MOVES] = 0.9
    ownership = np.array([[1 - 2 * (n % 2)] * 49 for n in range(len(MOVES))], np.float16)
    game = Game(7, np.array([], np.int16), np.array(MOVES, np.int16), policy, ownership)
    game.save(folder / "000001.npz")
    return game, folder / "000001.npz"


def test_the_engine_scores_a_move_as_the_trainer_does(tmp_path):
    game, path = saved_game(tmp_path)
    examples, dice = examples_of(path), np.random.default_rng(0)
    model = fit_patterns.Model(fit_patterns.common_shapes(examples), dice)
    model.rows[:] = dice.integers(-9, 10, model.rows.shape) * UNIT
    model.save(tmp_path / "weights.bin")
    seen = model.seen(examples, np.array([6]), 0.0, dice)
    expected = (model.forward(seen, examples.log_share[6:7])[1] @ model.mix_worth)[0]
    turn = turn_at(game, 6)
    evaluator = Evaluator(Reader(turn.board), Tunables())
    weights = Weights((tmp_path / "weights.bin").read_bytes())
    matcher = Matcher(weights, evaluator, evaluator.evaluate(turn.mover), turn.last_move)
    assert abs(matcher.quick_score(turn.board.points[MOVES[6]]) - expected) < 1e-3


def test_a_step_of_the_evaluations_fit_lowers_the_error(tmp_path):
    samples = fit_evaluation.draw_samples([saved_game(tmp_path)[1]], 4, 0)
    values = values_under(*fit_evaluation.HEADINGS)
    errors = [
        np.sum(fit_evaluation.residuals(samples, v) ** 2)
        for v in (values, fit_evaluation.improved(samples, values))
    ]
    assert errors[1] < 0.9 * errors[0]


def test_patterns_are_the_same_under_symmetry_and_colour():
    def scores(diagram, colour):
        engine = Engine(diagram, 7, settings=["use_life=off"])
        engine.ask(f"play {'w' if colour == 'b' else 'b'} pass")
        engine.ask(f"reg_genmove {colour}")
        return sorted(float(line.split()[2]) for line in engine.ask("candidates").splitlines())

    upright = scores("....... ....... ..X.... ....... ....... .....O.", "b")
    turned = scores("....... .....X. ....... ....... ..O....", "w")
    assert np.allclose(upright, turned, atol=0.011)
