"""How far apart two strings are, in tenths of a move, along the cheapest way to join them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..points import (
    AREA,
    CORNERS,
    EMPTY,
    NO_POINT,
    OFF_BOARD,
    SIDES,
    WIDTH,
    Marks,
    across,
    integer_map,
    other,
)
from .tactics import SNAPBACK, Reader

MOVE: Final = 10
UNREACHED: Final = 1000

_PROTECTED: Final = 2  # a point where a cutting stone would be captured
_DIAGONAL: Final = 1
_JUMP: Final = 6
_LADDER_BUDGET: Final = 60
_FAR_AWAY: Final = vec[i64]([UNREACHED] * AREA)


class Distances:
    """Call `start` whenever the position has changed."""

    def __init__(self, reader: Reader) -> None:
        self._reader: Final = reader
        self._board: Final = reader.board
        self._colour: i64 = EMPTY
        self._tolls: Final = integer_map()
        self._known: Final = Marks()
        self._settled: Final = Marks()

    def start(self, colour: i64) -> None:
        self._colour = colour
        self._known.clear()

    def toll(self, point: i64) -> i64:
        """What it costs to make a point, or the hostile string on it, part of the way."""
        board = self._board
        if board.colour[point] == self._colour:
            return 0
        if board.colour[point] != EMPTY:
            point = board.head(point)
        if self._known.add(point):
            empty = board.colour[point] == EMPTY
            self._tolls[point] = self._empty_toll(point) if empty else self._capture_toll(point)
        return self._tolls[point]

    def spread(self, origin: i64, goal: i64, limit: i64, slack: i64) -> vec[i64]:
        """Dijkstra's distances from a string, as far as the limit or `slack` past the goal."""
        distance = _FAR_AWAY[:]
        distance[origin] = 0
        frontier = append(vec[i64](capacity=128), origin)
        self._settled.clear()
        done: i64 = 0
        while done < len(frontier):
            nearest = done
            for index in range(done + 1, len(frontier)):
                if distance[frontier[index]] < distance[frontier[nearest]]:
                    nearest = index
            point = frontier[nearest]
            frontier[nearest] = frontier[done]
            done += 1
            if distance[point] > min(limit, distance[goal] + slack):
                break
            self._settled.add(point)
            frontier = self._step_from(point, distance, frontier)
        return distance

    def _step_from(self, point: i64, distance: vec[i64], frontier: vec[i64]) -> vec[i64]:
        board, hostile = self._board, other(self._colour)
        here = distance[point]
        if board.colour[point] == hostile:
            for step in SIDES:
                within = board.colour[point + step] == hostile
                frontier = self._reach(point + step, here, not within, distance, frontier)
            return frontier
        for step in SIDES:
            frontier = self._reach(point + step, here, True, distance, frontier)
            if self._is_open_jump(point, step):
                frontier = self._reach(point + 2 * step, here + _JUMP, True, distance, frontier)
        for step in CORNERS:
            upright: i64 = WIDTH if step > 0 else -WIDTH
            if (
                board.colour[point + upright] == EMPTY
                and board.colour[point + step - upright] == EMPTY
                and board.colour[point + step] != hostile
            ):
                frontier = self._reach(point + step, here + _DIAGONAL, True, distance, frontier)
        return frontier

    def _reach(
        self, point: i64, cost: i64, pays: bool, distance: vec[i64], frontier: vec[i64]
    ) -> vec[i64]:
        if self._board.colour[point] == OFF_BOARD or cost >= distance[point]:
            return frontier
        if pays:
            cost += self.toll(point)
        if cost < distance[point]:
            if distance[point] == UNREACHED:
                frontier = append(frontier, point)
            distance[point] = cost
        return frontier

    def _is_open_jump(self, point: i64, step: i64) -> bool:
        board, hostile = self._board, other(self._colour)
        middle, side = point + step, across(step)
        return (
            board.colour[middle] == EMPTY
            and board.colour[middle + step] != hostile
            and board.colour[middle + side] != hostile
            and board.colour[middle - side] != hostile
        )

    def _empty_toll(self, point: i64) -> i64:
        board, hostile = self._board, other(self._colour)
        if board.liberties_after(point, self._colour, 2) < 2:
            return MOVE if board.captures(point, self._colour) > 0 else 2 * MOVE + 2
        liberties = board.liberties_after(point, hostile, 3)
        if liberties <= 1 and board.captures(point, hostile) == 0:
            return _PROTECTED
        if liberties == 2 and board.count_beside(point, self._colour) >= 2:
            board.play(point, hostile)
            caught = self._reader.capturing_move(point, SNAPBACK, _LADDER_BUDGET) != NO_POINT
            board.undo()
            if caught:
                return _PROTECTED + 1
        return MOVE

    def _capture_toll(self, string: i64) -> i64:
        liberties = self._board.liberty_count(string)
        if liberties > 3:
            return UNREACHED
        if self._reader.capturing_move(string, SNAPBACK, _LADDER_BUDGET) == NO_POINT:
            return MOVE * liberties + 2
        if self._reader.saving_move(string, SNAPBACK, _LADDER_BUDGET) == NO_POINT:
            return _PROTECTED + 1
        return MOVE
