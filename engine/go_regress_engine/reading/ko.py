"""Ko in a search. One side may be ko master: it has threats, so it may retake at once.

Its opponent has none, and so may not take that ko again.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..board import Board, random_keys
from ..points import AREA, EMPTY, NO_POINT, PASS

_THREATS: Final = 2  # enough for a two-stage ko, and few enough to end a double ko
_KEYS: Final = random_keys(AREA, 3)


class KoRule:
    """Plays and takes back the moves of a search, and notes whether a ko mattered."""

    def __init__(self, board: Board, wins_for_good: bool = True) -> None:
        self._wins_for_good: Final = wins_for_good  # if not, the master must finish the ko
        self._board: Final = board
        self._master: i64 = EMPTY
        self._depth: i64 = 0
        self._retakes: i64 = 0
        self._retake_depths: Final = vec[i64]([0] * _THREATS)
        self._won_points: Final = vec[i64]([0] * _THREATS)  # where the opponent would take back
        self.mattered = False

    def start(self, master: i64) -> None:
        """Begin a search; EMPTY means that nobody has threats."""
        self._master = master
        self.mattered = False

    def key(self) -> i64:
        key = self._board.key()
        for retake in range(self._retakes):
            key ^= _KEYS[self._won_points[retake] + retake]
        return key

    def try_play(self, move: i64, colour: i64) -> bool:
        board = self._board
        if move != PASS and (board.colour[move] != EMPTY or board.is_suicide(move, colour)):
            return False
        is_retake = board.is_ko_banned(move, colour)
        self.mattered = self.mattered or is_retake
        if is_retake and (colour != self._master or self._retakes == _THREATS):
            return False
        board.play(move, colour)
        if colour != self._master and board.ko != NO_POINT and self._is_won(move):
            board.undo()
            return False
        if is_retake:
            self._retake_depths[self._retakes] = self._depth
            self._won_points[self._retakes] = board.ko
            self._retakes += 1
        self._depth += 1
        return True

    def undo(self) -> None:
        self._board.undo()
        self._depth -= 1
        if self._retakes > 0 and self._retake_depths[self._retakes - 1] == self._depth:
            self._retakes -= 1

    def _is_won(self, point: i64) -> bool:
        for retake in range(self._retakes if self._wins_for_good else 0):
            if self._won_points[retake] == point:
                return True
        return False
