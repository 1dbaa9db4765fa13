"""Play training games with KataGo's policy, loosely, so that they look like amateurs' games.

    python -m tools.training.make_games FOLDER --games 2000
    python -m tools.training.make_games FOLDER --games 1000 --wild

Wild games are full of poor moves and passes, as the lines of a search are.

KATAGO names the program (default: `katago` on PATH) and KATAGO_MODEL its network.
Games already in the folder are kept, so a run can be stopped and resumed.
"""

import argparse
from itertools import cycle
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from go_regress.position.points import BLACK, PASS, WHITE, neighbours
from go_regress.position.position import Position

from ..katago import KataGo
from .games import Game, game_path

SIZES = (19, 13, 9, 13, 19, 13, 19)  # by seed, in turn
CHOICES = 14  # a move is drawn from this many of the policy's best
FIRST_WILD_SEED = 100_000
WILD_SIZES = (9, 9, 13, 9, 9, 19, 9)
LOCAL_REACH = 20
LARGEST_KOMI = 140
KOMI_CATCH_UP = 0.8  # the share of the lead that komi takes up after each move


def position_of(size: int, handicap: list[int], moves: list[int], komi: float) -> Position:
    """The harness's position, from a training game's numbered points."""
    points = [*neighbours(size), PASS]
    colours = cycle((WHITE, BLACK) if handicap else (BLACK, WHITE))
    return Position(
        size,
        komi,
        setup=tuple((BLACK, points[stone]) for stone in handicap),
        moves=tuple((next(colours), points[move]) for move in moves),
        handicap=len(handicap),
    )


def draw_handicap(size: int, dice: np.random.Generator) -> list[int]:
    if dice.random() < 0.7:
        return []
    near = 2 if size == 9 else 3
    far, middle = size - 1 - near, size // 2
    stars = [(near, far), (far, near), (near, near), (far, far), (middle, near), (middle, far)]
    count = dice.integers(2, 4 if size == 9 else 7)
    return [row * size + column for row, column in stars[:count]]


def draw_move(
    policy: NDArray[np.float64], temperature: float, choices: int, dice: np.random.Generator
) -> int:
    best = np.argsort(-policy)[:choices]
    weights = policy[best] ** (1 / temperature)
    return int(dice.choice(best, p=weights / weights.sum()))


def ignoring(policy: NDArray[np.float64], last: int, size: int) -> NDArray[np.float64]:
    """The policy of a player who has not noticed the last move."""
    rows, columns = np.divmod(np.arange(len(policy)), size)
    local = (rows - last // size) ** 2 + (columns - last % size) ** 2 <= LOCAL_REACH
    return np.where(local, policy * 1e-4, policy)


def draw_wild_move(
    policy: NDArray[np.float64], last: int, size: int, dice: np.random.Generator
) -> int:
    if dice.random() < 0.3 and last != size * size:
        return size * size
    local = policy - ignoring(policy, last, size) + policy * 1e-4
    return draw_move(local[:-1], 5.0, CHOICES, dice)


def play_game(katago: KataGo, size: int, seed: int, length: int | None = None) -> Game:
    dice = np.random.default_rng(seed)
    passing = size * size
    handicap = draw_handicap(size, dice)
    temperature, careless = dice.uniform(1.0, 1.9), dice.uniform(0.0, 0.25)
    # Endgames are long and alike, so most of the large games stop while there are still fights.
    length = length or int(passing * (1.2 if size == 9 or dice.random() < 0.2 else 0.5))
    moves: list[int] = []
    policies, ownerships, komis = [], [], []
    komi = 6.5 + 12 * len(handicap)
    while len(moves) < length and moves[-2:] != [passing, passing]:
        position = position_of(size, handicap, moves, komi)
        glance = katago.analyse(position, visits=1)
        priors = [glance.policy.get(point, 0.0) for point in neighbours(size)]
        policy = np.array([*priors, glance.pass_policy])
        policies.append(policy)
        ownerships.append(list(glance.ownership.values()))
        komis.append(komi)
        # Komi follows the lead: in an even game the policy cares about every point.
        black_lead = glance.lead if position.to_move == BLACK else -glance.lead
        komi = np.floor(komi + KOMI_CATCH_UP * black_lead)
        komi = float(np.clip(komi, -LARGEST_KOMI, LARGEST_KOMI)) + 0.5
        if policy.argmax() == passing:
            moves.append(passing)
        elif len(moves) < size // 2:
            moves.append(draw_move(policy[:-1], 2.2, 2 * CHOICES, dice))
        elif seed >= FIRST_WILD_SEED and dice.random() < 0.3:
            moves.append(draw_wild_move(policy, moves[-1], size, dice))
        else:
            if dice.random() < careless:
                policy = ignoring(policy, moves[-1], size)
            moves.append(draw_move(policy[:-1], temperature, CHOICES, dice))
    return Game(
        size,
        np.array(handicap, np.int16),
        np.array(moves, np.int16),
        np.array(policies, np.float16),
        np.array(ownerships, np.float16),
        np.array(komis, np.float16),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--wild", action="store_true")
    options = parser.parse_args()
    first, sizes = (FIRST_WILD_SEED, WILD_SIZES) if options.wild else (0, SIZES)
    options.folder.mkdir(parents=True, exist_ok=True)
    with KataGo() as katago:
        for seed in range(first, first + options.games):
            path = game_path(options.folder, seed)
            if not path.exists():
                play_game(katago, sizes[seed % len(sizes)], seed).save(path)


if __name__ == "__main__":
    main()
