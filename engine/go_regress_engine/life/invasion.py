"""Could an invader live within invincible walls, given all the moves that he wants?"""

from itertools import combinations
from typing import Final

from ..board import Board
from ..points import EMPTY, PASS, SIDES, connected, neighbours, other

_MOST_EMPTY: Final = 12
_MOST_SEKI_LIBERTIES: Final = 5
_FEWEST_IN_SEKI: Final = 3  # stones; fewer may be a throw-in
_MOST_POSITIONS: Final = 3000


class Invasion:
    def __init__(self, board: Board, area: set[int], walls: set[int], owner: int) -> None:
        self._board: Final = board
        self._area: Final = area
        self._walls: Final = walls
        self._owner: Final = owner
        self._reached: Final[set[int]] = set()
        self._killed: Final[dict[int, bool]] = {}

    def is_hopeless(self) -> bool:
        return not self._has_room() and not self._reaches_seki()

    def _has_room(self) -> bool:
        eye_points = _eye_points(self._board, self._area, self._walls, self._owner)
        return _has_room_to_live(self._area, eye_points)

    def _points(self, colour: int) -> list[int]:
        return [point for point in sorted(self._area) if self._board.colour[point] == colour]

    def _reaches_seki(self) -> bool:
        """A few sekis stand on the owner's loose stones, though taking those makes no two eyes."""
        board, empty = self._board, self._points(EMPTY)
        if board.hash in self._reached or len(empty) > _MOST_EMPTY or not self._points(self._owner):
            return False
        self._reached.add(board.hash)
        for move in empty:
            if board.try_play(move, other(self._owner)):
                found = self._reaches_seki()
                board.undo()
                if found:
                    return True
        return 1 < len(empty) <= _MOST_SEKI_LIBERTIES and not self._owner_kills()

    def _owner_kills(self) -> bool:
        board = self._board
        key = board.key()
        if key not in self._killed and len(self._killed) < _MOST_POSITIONS:
            self._killed[key] = False  # a line that comes back here has made no progress
            self._killed[key] = any(self._kills_with(move) for move in self._points(EMPTY))
        return self._killed.get(key, True)

    def _kills_with(self, move: int) -> bool:
        board = self._board
        if board.captures(move, self._owner) >= _FEWEST_IN_SEKI:
            return True
        if not board.try_play(move, self._owner):
            return False
        kills = all(self._is_futile(reply) for reply in [*self._points(EMPTY), PASS])
        board.undo()
        return kills

    def _is_futile(self, reply: int) -> bool:
        if reply == PASS:
            self._board.play(PASS, other(self._owner))
        elif not self._board.try_play(reply, other(self._owner)):
            return True
        is_cleared = not self._points(self._owner) and not self._has_room()
        is_futile = is_cleared or not self._points(other(self._owner)) or self._owner_kills()
        self._board.undo()
        return is_futile


def _eye_points(board: Board, area: set[int], walls: set[int], colour: int) -> list[int]:
    """Not by a wall, nor where the invader has a stone, or needs one to capture with."""
    return [
        point
        for point in sorted(area)
        if walls.isdisjoint(neighbours(point))
        and board.colour[point] != other(colour)
        and (board.colour[point] == colour or board.count_beside(point, colour) == 0)
    ]


def _has_room_to_live(area: set[int], eye_points: list[int]) -> bool:
    """Fill the area but for two eyes. Each string must touch both."""
    for first, second in combinations(eye_points, 2):
        if second - first in SIDES:
            continue
        stones, eyes = area - {first, second}, (neighbours(first), neighbours(second))
        strings = [connected(stone, stones) for stone in stones & (eyes[0] | eyes[1])]
        if all(string & eyes[0] and string & eyes[1] for string in strings):
            return True
    return False
