"""Write positions in which a weak group is at stake, for `regress survey`.

    python -m tools.weak_groups FOLDER --games 600

Each is from a new 13x13 game sampled from KataGo's policy, so they are independent of one another
and of the training games. KataGo alone picks them: its move is near a group of doubtful ownership.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from go_regress.position.points import neighbours
from go_regress.position.position import Position

from .katago import KataGo
from .suite_makers.geometry import liberties, square_distance
from .suite_makers.groups import groups
from .suite_makers.moments import FIRST_MOVE, GROUP_STONES, MIN_LIBERTIES, NEAR_GROUP
from .training.games import Game
from .training.make_games import play_game, position_of

SIZE = 13
FIRST_SEED = 50_000
LAST_MOVE = 60
DOUBTFUL = 0.5  # ownership runs from -1 to 1


def weak_moment(game: Game, dice: np.random.Generator) -> Position | None:
    """One of the game's positions with a weak group, as set-up stones."""
    points = list(neighbours(SIZE))
    for number in dice.permutation(range(FIRST_MOVE[SIZE], len(game.moves))):
        moves, komi = game.moves[:number].tolist(), float(game.komi[number])
        position = position_of(SIZE, game.handicap.tolist(), moves, komi)
        owners = dict(zip(points, game.ownership[number], strict=True))
        best = points[game.policy[number, :-1].argmax()]
        if any(
            len(group) in GROUP_STONES
            and square_distance(best, group) <= NEAR_GROUP
            and abs(np.mean([owners[stone] for stone in group])) < DOUBTFUL
            and len(liberties(position, group)) >= MIN_LIBERTIES
            for group in groups(position)
        ):
            stones = tuple((colour, point) for point, colour in position.stones.items())
            return replace(position, setup=stones, moves=(), handicap=0, player=position.to_move)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=600)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with KataGo() as katago:
        for seed in range(FIRST_SEED, FIRST_SEED + options.games):
            game = play_game(katago, SIZE, seed, LAST_MOVE)
            if position := weak_moment(game, np.random.default_rng(seed)):
                (options.folder / f"{seed}.sgf").write_text(position.sgf)


if __name__ == "__main__":
    main()
