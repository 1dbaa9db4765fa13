"""Remembers, for the length of one question, the positions that a search has settled."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

_SLOTS: Final = 1 << 15


class Transpositions:
    def __init__(self) -> None:
        self._question: i64 = 1
        self._questions: Final = vec[i64]([0] * _SLOTS)
        self._keys: Final = self._questions[:]
        self.effort: Final = self._questions[:]
        self.move: Final = self._questions[:]

    def forget(self) -> None:
        self._question += 1

    def find(self, key: i64) -> i64:
        """The index of a position in `effort` and `move`, or -1."""
        slot = key & (_SLOTS - 1)
        return slot if self._keys[slot] == key and self._questions[slot] == self._question else -1

    def store(self, key: i64, effort: i64, move: i64) -> None:
        slot = key & (_SLOTS - 1)
        self._questions[slot] = self._question
        self._keys[slot] = key
        self.effort[slot] = effort
        self.move[slot] = move
