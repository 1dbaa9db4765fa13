"""Benson's test: the strings that cannot be captured, however often their owner passes.

A space is connected points with none of the owner's stones. It is an eye for each string that
touches all its empty points. Strings with under two eyes are struck off, and so are the spaces
that they border, until none is left to strike.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..board import Board
from ..points import EMPTY, OFF_BOARD, SIDES, Marks, including, integer_map, no_points


class Space:
    def __init__(self, walls: vec[i64], eye_of: vec[i64]) -> None:
        self.walls: Final = walls  # both are heads of strings
        self.eye_of: Final = eye_of


class Benson:
    def __init__(self, board: Board) -> None:
        self._board: Final = board
        self._seen: Final = Marks()
        self._eyes: Final = integer_map()  # by head

    def invincible(self, colour: i64, points: vec[i64]) -> vec[i64]:
        """The heads of those strings. Only the spaces that hold one of `points` are counted."""
        self._seen.clear()
        spaces: list[Space] = []
        for point in points:
            if self._board.colour[point] != colour and self._seen.add(point):
                spaces.append(self._space(point, colour))
        while True:
            self._count_eyes(spaces)
            standing = [space for space in spaces if self._is_well_walled(space)]
            if len(standing) == len(spaces):
                break
            spaces = standing
        heads = no_points()
        for space in spaces:
            for head in space.walls:
                heads = including(heads, head)
        return heads

    def _space(self, start: i64, colour: i64) -> Space:
        board = self._board
        points, walls = append(no_points(), start), no_points()
        done: i64 = 0
        while done < len(points):
            for step in SIDES:
                beside = points[done] + step
                if board.colour[beside] == colour:
                    walls = including(walls, board.head(beside))
                elif board.colour[beside] != OFF_BOARD and self._seen.add(beside):
                    points = append(points, beside)
            done += 1
        eye_of = no_points()
        for head in walls:
            if self._touches_all_empty(head, points):
                eye_of = append(eye_of, head)
        return Space(walls, eye_of)

    def _touches_all_empty(self, head: i64, points: vec[i64]) -> bool:
        for point in points:
            if self._board.colour[point] == EMPTY and not self._board.touches(point, head):
                return False
        return True

    def _count_eyes(self, spaces: list[Space]) -> None:
        for space in spaces:
            for head in space.walls:
                self._eyes[head] = 0
        for space in spaces:
            for head in space.eye_of:
                self._eyes[head] += 1

    def _is_well_walled(self, space: Space) -> bool:
        for head in space.walls:
            if self._eyes[head] < 2:
                return False
        return True
