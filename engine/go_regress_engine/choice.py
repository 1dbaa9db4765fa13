"""Choosing a move: patterns name the candidates, and each is played and evaluated."""

from typing import Final

from mypy_extensions import i64

from .curves import saturated
from .evaluation.evaluator import Evaluation, Evaluator
from .evaluation.groups import Group
from .life.questions import Life
from .memory import Candidate, Memory
from .patterns.matcher import Matcher
from .patterns.weights import shipped_weights
from .points import PASS, other
from .tunables import Tunables

_SMALLEST_STAKE: Final = 1.0  # in stones; a smaller fight gets no search
_HALF_RESCUE: Final = 4.0  # in stones


class Chooser:
    def __init__(self, evaluator: Evaluator, life: Life) -> None:
        self._evaluator: Final = evaluator
        self._life: Final = life
        self._board: Final = evaluator.board
        self._tunables: Final = evaluator.tunables

    def rank(
        self, colour: i64, moves: list[int], last_move: i64, memory: Memory
    ) -> list[Candidate]:
        """The candidates among some legal moves, best first."""
        evaluator, tunables = self._evaluator, self._tunables
        now = evaluator.evaluate(colour)
        kept = memory.undisturbed(self._board, now)
        matcher = Matcher(shipped_weights(), evaluator, now, last_move)
        scored = [kept.get(move) or Candidate(move, matcher.score(move)) for move in moves]
        scored.sort(key=_pattern_order)
        memory.keep(scored, now, last_move)
        after_pass = evaluator.evaluate_after(now, other(colour))
        rescues = self._rescues(now, after_pass) if tunables.use_life else {}
        candidates = scored[: tunables.candidates]
        candidates += [late for late in scored[tunables.candidates :] if late.move in rescues]
        for candidate in candidates:
            if tunables.use_evaluation and not candidate.is_evaluated:
                self._evaluate(candidate, now, after_pass)
            candidate.rescue = rescues.get(candidate.move, 0.0)
            candidate.value = value_of(candidate, tunables)
        candidates.sort(key=_value_order)
        return candidates

    def _evaluate(self, candidate: Candidate, now: Evaluation, after_pass: Evaluation) -> None:
        """Pessimistically: it is the opponent who moves next."""
        colour = now.to_move
        self._board.play(candidate.move, colour)
        after = self._evaluator.evaluate_after(now, other(colour))
        self._board.undo()
        candidate.gain = after.score_for(colour) - after_pass.score_for(colour)
        candidate.is_evaluated = True

    def _rescues(self, now: Evaluation, after_pass: Evaluation) -> dict[int, float]:
        """Search the groups whose fate hangs most on the turn, for moves that save or kill."""
        stakes = [(_stake(group, after_pass), group.index) for group in now.groups.all]
        stakes.sort(reverse=True)
        rescues: dict[int, float] = {}
        for stake, index in stakes[: self._tunables.quick_fights]:
            if stake < _SMALLEST_STAKE:
                break
            group = now.groups.all[index]
            move, swing = self._life.urgency(group, now)
            if swing > 0.0 and move > PASS:
                rescues[move] = rescues.get(move, 0.0) + swing * float(len(group.stones))
        return rescues


def value_of(candidate: Candidate, tunables: Tunables) -> float:
    if not tunables.use_patterns:
        return round(candidate.gain, 6)
    value = tunables.move_bias + tunables.pattern_weight * candidate.pattern
    value += tunables.gain_weight * saturated(candidate.gain, tunables.half_gain)
    value += tunables.rescue_weight * saturated(candidate.rescue, _HALF_RESCUE)
    return round(value, 6)  # equal moves stay equal, whatever the order of their sums


def _stake(group: Group, after_pass: Evaluation) -> float:
    return float(len(group.stones)) * abs(
        group.safety - after_pass.groups.at(group.stones[0]).safety
    )


def _pattern_order(candidate: Candidate) -> float:
    return -round(candidate.pattern, 6)


def _value_order(candidate: Candidate) -> float:
    return -candidate.value
