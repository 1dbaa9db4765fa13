"""What can be seen at a glance in a pocket: sure life, sure death, and how far off each is."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..evaluation.eye_shapes import LARGEST_KILLABLE
from ..points import (
    AROUND,
    CORNERS,
    EMPTY,
    NO_POINT,
    OFF_BOARD,
    PASS,
    SIDES,
    WIDTH,
    Marks,
    integer_map,
    is_stone,
    other,
)
from .pocket import HAVEN, INSIDE, Pocket

UNDECIDED: Final = 0
LIVES: Final = 1
DIES: Final = 2

_MOST_STRINGS: Final = 60  # they are bits of one number
_SHORT: Final = 3  # liberties
_WAYS_OUT: Final = 2  # liberties outside the pocket; one could be blocked


class Prospects:
    """`look` fills in the public fields, for the board as it stands."""

    def __init__(self, pocket: Pocket) -> None:
        self.room: i64 = 0  # points that could still become eyes
        self.closed_eyes: i64 = 0
        self._pocket: Final = pocket
        self._board: Final = pocket.board
        self._colour: Final = pocket.colour
        self._wall: Final = Marks()  # by head
        self._reached: Final = Marks()  # where the king could go; no other move matters
        self._eye_points: Final = Marks()
        self._may_be_rescued = False
        self._seen: Final = Marks()
        self._numbered: Final = Marks()
        self._bit: Final = integer_map()  # by head
        self._strings: i64 = 0
        self._queue: Final = integer_map()
        self._reach: Final = integer_map()
        self._reach_count: i64 = 0
        self._walls_of: Final = vec[i64]([0] * _MOST_STRINGS)  # by closed space
        self._eye_of: Final = vec[i64]([0] * _MOST_STRINGS)

    def look(self) -> i64:
        board, pocket = self._board, self._pocket
        if board.colour[pocket.king] != self._colour:
            return DIES
        self._wall.clear()
        for point in pocket.anchors:
            if board.colour[point] == other(self._colour):
                self._wall.add(board.head(point))
        self._may_be_rescued = self._find_reach()
        if self._may_be_rescued and self._touches_haven():
            return LIVES
        ways_out: i64 = 0
        for point in pocket.exits:
            if board.colour[point] == EMPTY and board.line[point] > 1:
                ways_out += int(board.touches(point, pocket.king))
        if ways_out >= _WAYS_OUT:
            return LIVES
        if not self._has_room_for_two_eyes():
            return UNDECIDED if self._may_be_rescued else DIES
        return LIVES if self._has_two_eyes() else UNDECIDED

    def moves(self, mover: i64) -> vec[i64]:
        """After `look`: the moves that bear on an eye or on a shortage of liberties."""
        board, pocket = self._board, self._pocket
        moves = vec[i64](capacity=len(pocket.points) + 8)
        if mover == self._colour or board.ko != NO_POINT:
            moves = append(moves, PASS)
        for point in pocket.points:
            is_open = board.colour[point] == EMPTY and self._reached.has(point)
            if is_open and self._matters(point, mover):
                moves = append(moves, point)
        if mover != self._colour:
            for point in pocket.exits:
                if board.colour[point] == EMPTY and board.count_beside(point, self._colour) > 0:
                    moves = append(moves, point)
        return moves

    def _matters(self, point: i64, mover: i64) -> bool:
        board = self._board
        if self._may_be_rescued or self._eye_points.has(point):
            return True
        for step in AROUND:
            if self._eye_points.has(point + step):
                return True
        for step in SIDES:
            beside = point + step
            if board.colour[beside] == self._colour:
                if mover != self._colour or board.liberty_count(beside) <= _SHORT:
                    return True
            elif is_stone(board.colour[beside]) and board.liberty_count(beside) <= 2:
                return True
        return False

    def _is_wall(self, point: i64) -> bool:
        board = self._board
        return board.colour[point] == other(self._colour) and self._wall.has(board.head(point))

    def _is_lost(self, point: i64) -> bool:
        """Whether the attacker has a point for good, or can take it whenever he likes."""
        colour = self._board.colour[point]
        if colour == OFF_BOARD or colour == self._colour:
            return False
        return self._pocket.place[point] != INSIDE or self._is_wall(point)

    def _find_reach(self) -> bool:
        """Say whether a haven is within it."""
        place, reach = self._pocket.place, self._reach
        self._reached.clear()
        self._reached.add(self._pocket.king)
        reach[0] = self._pocket.king
        count: i64 = 1
        done: i64 = 0
        finds_haven = False
        while done < count:
            for step in SIDES:
                beside = reach[done] + step
                if place[beside] == HAVEN:
                    finds_haven = True
                elif (
                    place[beside] == INSIDE
                    and not self._is_wall(beside)
                    and self._reached.add(beside)
                ):
                    reach[count] = beside
                    count += 1
            done += 1
        self._reach_count = count
        return finds_haven

    def _touches_haven(self) -> bool:
        for stone in self._board.stones(self._pocket.king):
            if self._pocket.place[stone] == HAVEN:
                return True
        return False

    def _has_room_for_two_eyes(self) -> bool:
        points = self._queue
        self.room = 0
        self._eye_points.clear()
        for index in range(self._reach_count):
            point = self._reach[index]
            if self._board.colour[point] != self._colour and self._may_be_eye(point):
                points[self.room] = point
                self.room += 1
                self._eye_points.add(point)
        if self.room <= 2:
            return self.room == 2 and (points[0] - points[1]) not in SIDES
        for index in range(self.room if self.room <= LARGEST_KILLABLE else 0):
            if self._board.colour[points[index]] != EMPTY and self._is_vital(points[index]):
                return False
        return True

    def _is_vital(self, point: i64) -> bool:
        """Whether all the room is beside this point, but for one corner of a square."""
        eye_points = self._eye_points
        covered: i64 = 1
        for step in SIDES:
            covered += int(eye_points.has(point + step))
        for down in (-WIDTH, WIDTH):
            for right in (-1, 1):
                flanked = eye_points.has(point + down) and eye_points.has(point + right)
                if flanked and eye_points.has(point + down + right):
                    return covered + 1 == self.room
        return covered == self.room

    def _may_be_eye(self, point: i64) -> bool:
        for step in SIDES:
            if self._is_lost(point + step):
                return False
        lost: i64 = int(self._board.line[point] == 1)
        for step in CORNERS:
            lost += int(self._is_wall(point + step))
        return lost < 2

    def _has_two_eyes(self) -> bool:
        """Benson's test, with a bit for each string."""
        self._seen.clear()
        self._numbered.clear()
        self._strings = 0
        spaces: i64 = 0
        for index in range(self._reach_count):
            point = self._reach[index]
            is_new = self._board.colour[point] != self._colour and self._seen.add(point)
            if is_new and spaces < _MOST_STRINGS and self._is_closed_eye(point, spaces):
                spaces += 1
        self.closed_eyes = spaces
        alive: i64 = -1
        while spaces > 1:
            once: i64 = 0
            twice: i64 = 0
            for space in range(spaces):
                if self._walls_of[space] & ~alive == 0:
                    twice |= once & self._eye_of[space]
                    once |= self._eye_of[space]
            if twice & alive == alive:
                return alive & self._bit_of(self._pocket.king) != 0
            alive &= twice
        return False

    def _is_closed_eye(self, start: i64, space: i64) -> bool:
        """Note the strings round a space, and those that touch every empty point of it."""
        board, queue = self._board, self._queue
        queue[0] = start
        count: i64 = 1
        done: i64 = 0
        walls: i64 = 0
        eye_of: i64 = -1
        while done < count:
            touching: i64 = 0
            for step in SIDES:
                beside = queue[done] + step
                if board.colour[beside] == self._colour:
                    touching |= self._bit_of(beside)
                elif self._reached.has(beside):
                    if self._seen.add(beside):
                        queue[count] = beside
                        count += 1
                elif board.colour[beside] != OFF_BOARD:
                    eye_of = 0
            walls |= touching
            if board.colour[queue[done]] == EMPTY:
                eye_of &= touching
            done += 1
        self._walls_of[space], self._eye_of[space] = walls, eye_of & walls
        return eye_of != 0

    def _bit_of(self, stone: i64) -> i64:
        head = self._board.head(stone)
        if self._numbered.add(head):
            self._bit[head] = 1 << min(self._strings, _MOST_STRINGS)
            self._strings += 1
        return self._bit[head]
