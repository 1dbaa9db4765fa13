"""The few points that decide the fate of an enclosed group.

. . . . * .
. . X O O .      The pocket of the black group is the dots near it. All else stands still,
. . X O . .      so a white string with a liberty out there, such as *, is part of the wall,
. X X O . .      and cannot be captured.
. O O O . .
"""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from ..board import Board
from ..evaluation.groups import Group, Groups
from ..evaluation.strings import SAFE
from ..points import AREA, AROUND, EMPTY, SIDES, integer_map, no_points, other

OUTSIDE: Final = 0
INSIDE: Final = 1
HAVEN: Final = 2  # a stone of a living friend

_FURTHEST: Final = 5  # steps from the group
_LIVING: Final = 0.85  # a safety
_FIRM: Final = 0.4
_FIRM_LIBERTIES: Final = 3
_WALL_LIBERTIES: Final = 2
_WEAKEST_WALL: Final = 4
_FEWEST_TO_LIVE: Final = 6  # stones
_FREE_ROUTE: Final = 10


class Pocket:
    def __init__(self, board: Board, groups: Groups, group: Group, largest: i64) -> None:
        """It stops growing once it has more than `largest` empty points."""
        self.board: Final = board
        self.colour: Final = group.colour
        self.king: Final = _largest_string(board, group)  # the group lives if this does
        self.place: Final = integer_map()
        self.points = no_points()
        self.anchors = no_points()  # hostile stones here belong to the wall
        self.exits = no_points()  # the empty points just outside, where only the attacker plays
        self.empty_count: i64 = 0
        self._groups: Final = groups
        self._steps: Final = integer_map()
        for stone in group.stones:
            self._add(stone, 0)
        done: i64 = 0
        while done < len(self.points) and self.empty_count <= largest:
            self._grow_from(self.points[done])
            done += 1
            if done == len(self.points):
                self._add_weak_walls()
        self._find_rim()

    def _add(self, point: i64, steps: i64) -> None:
        if self.place[point] == OUTSIDE:
            self.place[point] = INSIDE
            self._steps[point] = steps
            self.points = append(self.points, point)
            self.empty_count += int(self.board.colour[point] == EMPTY)

    def _grow_from(self, point: i64) -> None:
        board, steps = self.board, self._steps[point]
        if board.colour[point] != EMPTY:
            self._add(board.next_stone(point), steps)
        elif steps >= _FURTHEST or (steps > 1 and self._is_by_wall(point)):
            return
        for step in SIDES:
            beside = point + step
            if board.colour[beside] == EMPTY:
                self._add(beside, steps + 1)
            elif board.colour[beside] == self.colour:
                self._meet_friend(beside, steps)
            elif board.colour[beside] == other(self.colour) and not self._is_firm(beside):
                self._add(beside, steps + 1)

    def _add_weak_walls(self) -> None:
        """A string with one liberty outside is no wall: the defender may cut it off and take it."""
        board = self.board
        for head in board.heads():
            if board.colour[head] == self.colour or self.place[head] != OUTSIDE:
                continue
            outside: i64 = 0
            near: i64 = 0
            for liberty in board.liberties(head):
                outside += int(self.place[liberty] != INSIDE)
                near += int(self.place[liberty] == INSIDE and self._steps[liberty] <= 2)
            touches = near > 0 or self._touches_defender(head)
            if touches and outside < _WALL_LIBERTIES and board.liberty_count(head) <= _WEAKEST_WALL:
                self._add(head, _FURTHEST)

    def _touches_defender(self, head: i64) -> bool:
        for neighbour in self.board.hostile_strings(head, AREA):
            if self.place[neighbour] == INSIDE:
                return True
        return False

    def _meet_friend(self, stone: i64, steps: i64) -> None:
        friend = self._groups.at(stone)
        lives_alone = len(friend.stones) >= _FEWEST_TO_LIVE or friend.escape_route >= _FREE_ROUTE
        if friend.safety < _LIVING or not lives_alone or friend is self._groups.at(self.king):
            self._add(stone, min(steps, 1))
        elif self.place[stone] == OUTSIDE:
            for each in friend.stones:
                self.place[each] = HAVEN

    def _is_firm(self, stone: i64) -> bool:
        group = self._groups.at(stone)
        if group.tactics != SAFE or group.safety < _FIRM:
            return False
        return self.board.liberty_count(stone) >= _FIRM_LIBERTIES or group.safety >= _LIVING

    def _is_by_wall(self, point: i64) -> bool:
        for step in AROUND:
            if self.board.colour[point + step] == other(self.colour) and self._is_firm(
                point + step
            ):
                return True
        return False

    def _find_rim(self) -> None:
        board = self.board
        for point in board.points:
            is_beside_outside = is_beside_inside = False
            for step in SIDES:
                if self.place[point + step] == INSIDE:
                    is_beside_inside = True
                elif board.colour[point + step] == EMPTY:
                    is_beside_outside = True
            if self.place[point] == INSIDE:
                if is_beside_outside:
                    self.anchors = append(self.anchors, point)
            elif board.colour[point] == other(self.colour):
                if is_beside_inside or self._is_near(point):
                    self.anchors = append(self.anchors, point)
            elif board.colour[point] == EMPTY and is_beside_inside:
                self.exits = append(self.exits, point)

    def _is_near(self, point: i64) -> bool:
        for step in AROUND:
            if self.place[point + step] == INSIDE:
                return True
        return False


def _largest_string(board: Board, group: Group) -> i64:
    best = group.stones[0]
    for stone in group.stones:
        if board.stone_count(stone) > board.stone_count(best):
            best = stone
    return best
