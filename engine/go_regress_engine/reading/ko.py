"""Ko in a search. One side may be ko master: it has threats, so it may retake at once."""

from typing import Final

from mypy_extensions import i64

from ..board import Board, random_keys
from ..points import EMPTY, PASS

_THREATS: Final = 2  # enough for a two-stage ko, and few enough to end a double ko
_KEYS: Final = random_keys(_THREATS + 1, 3)


class KoRule:
    """Plays and takes back the moves of a search, and notes whether a ko mattered."""

    def __init__(self, board: Board) -> None:
        self._board: Final = board
        self._master: i64 = EMPTY
        self._threats: i64 = 0
        self._depth: i64 = 0
        self._retaken_at: Final = [-1] * (_THREATS + 1)
        self.mattered = False

    def start(self, master: i64) -> None:
        """Begin a search; EMPTY means that nobody has threats."""
        self._master = master
        self._threats = _THREATS
        self.mattered = False

    def key(self) -> i64:
        return self._board.key() ^ _KEYS[self._threats]

    def try_play(self, move: i64, colour: i64) -> bool:
        board = self._board
        if move != PASS and (board.colour[move] != EMPTY or board.is_suicide(move, colour)):
            return False
        if board.is_ko_banned(move, colour):
            self.mattered = True
            if colour != self._master or self._threats == 0:
                return False
            self._threats -= 1
            self._retaken_at[self._threats] = self._depth
        board.play(move, colour)
        self._depth += 1
        return True

    def undo(self) -> None:
        self._board.undo()
        self._depth -= 1
        if self._threats < _THREATS and self._retaken_at[self._threats] == self._depth:
            self._threats += 1
