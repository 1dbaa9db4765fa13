"""The connection reader: can two strings be joined, or kept apart?

Both sides play on or near the cheapest ways between the strings, and the search deepens
until its budget is spent. Where it stops short, the distance that remains decides.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..points import EMPTY, NO_POINT, PASS, SIDES, other
from .distances import MOVE, Distances
from .ko import KoRule, Result
from .move_list import MoveList, promote
from .tactics import NET, Reader
from .transpositions import Transpositions

_JOINED: Final = 1  # no cut is tried at this distance or less
_HOPELESS: Final = 45  # nor any connection beyond this
_LIKELY: Final = 8  # where the search stops, with the cutter to move, this counts as joined
_SLACK: Final = 13  # how much longer than the best a way may be, and still offer moves
_DEEPEST: Final = 16
_CAPTURE_BUDGET: Final = 80
_CUTTING: Final = 0x1B873593CC9E2D51  # tells the two sides' turns apart in a key
_TABLE: Final = Transpositions()


class ConnectionReader:
    def __init__(self, reader: Reader) -> None:
        self.nodes: i64 = 0  # since the reader was made
        self._reader: Final = reader
        self._board: Final = reader.board
        self._distances: Final = Distances(reader)
        self._ko: Final = KoRule(reader.board)
        self._list: Final = MoveList()
        self._first: i64 = NO_POINT
        self._second: i64 = NO_POINT
        self._colour: i64 = EMPTY
        self._last_node: i64 = 0
        self._horizon: i64 = 0

    def connect(self, first: i64, second: i64, budget: i64) -> Result:
        return self._read(first, second, self._board.colour[first], budget)

    def disconnect(self, first: i64, second: i64, budget: i64) -> Result:
        return self._read(first, second, other(self._board.colour[first]), budget)

    def _read(self, first: i64, second: i64, mover: i64, budget: i64) -> Result:
        self._first, self._second, self._colour = first, second, self._board.colour[first]
        return self._ko.climb(mover, lambda: self._deepen(mover, budget))

    def _deepen(self, mover: i64, budget: i64) -> i64:
        _TABLE.forget()
        self._last_node = self.nodes + budget
        move: i64 = NO_POINT
        # The connecting side always has the last move.
        self._horizon = 1 if mover == self._colour else 2
        while self._horizon <= _DEEPEST:
            deeper = self._search(mover, self._horizon)
            if self.nodes >= self._last_node:
                break
            move = deeper
            self._horizon += 2
        return move

    def _search(self, mover: i64, depth: i64) -> i64:
        """The mover's winning move, PASS if he needs none, or NO_POINT."""
        board = self._board
        cutting = mover != self._colour
        joined: i64 = NO_POINT if cutting else PASS
        apart: i64 = PASS if cutting else NO_POINT
        if board.colour[self._first] != self._colour or board.colour[self._second] != self._colour:
            return apart
        if board.head(self._first) == board.head(self._second):
            return joined
        if self.nodes >= self._last_node:
            return NO_POINT
        key = self._ko.key() ^ (_CUTTING if cutting else 0)
        slot = _TABLE.find(key)
        earlier = _TABLE.move[slot] if slot >= 0 else NO_POINT
        if slot >= 0 and _TABLE.effort[slot] >= depth:
            return earlier
        self.nodes += 1
        self._distances.start(self._colour)
        outward = self._distances.spread(self._first, self._second, _HOPELESS, _SLACK)
        distance = outward[self._second]
        at_root = depth == self._horizon
        if distance > _HOPELESS + (0 if cutting else MOVE):
            return apart
        if depth == 0:
            return joined if distance <= _LIKELY and not self._an_end_falls() else apart
        if not at_root and distance > _LIKELY + (MOVE + 8) * ((depth + 1) // 2):
            return apart
        if not at_root and distance <= _JOINED and not self._an_end_is_short():
            return joined
        moves = self._moves(
            outward, mover, 12 if at_root else 7 if depth > self._horizon - 4 else 4
        )
        promote(moves, earlier, 0)
        move = self._first_winner(moves, mover, depth)
        _TABLE.store(key, depth, move)
        return move

    def _first_winner(self, moves: vec[i64], mover: i64, depth: i64) -> i64:
        for rank in range(len(moves)):
            if self._ko.try_play(moves[rank], mover):
                reply = self._search(other(mover), depth - 1)
                self._ko.undo()
                if reply == NO_POINT:
                    return moves[rank]
                promote(moves, reply, rank + 1)
        return NO_POINT

    def _an_end_is_short(self) -> bool:
        board = self._board
        return min(board.liberty_count(self._first), board.liberty_count(self._second)) <= 2

    def _an_end_falls(self) -> bool:
        return self._falls(self._first) or self._falls(self._second)

    def _falls(self, stone: i64) -> bool:
        return (
            self._board.liberty_count(stone) == 1
            and self._reader.capturing_move(stone, NET, _CAPTURE_BUDGET) != NO_POINT
        )

    def _moves(self, outward: vec[i64], mover: i64, most: i64) -> vec[i64]:
        board, moves = self._board, self._list
        best = outward[self._second]
        inward = self._distances.spread(self._second, self._first, _HOPELESS, _SLACK)
        moves.clear()
        for point in board.points:
            if max(outward[point], inward[point]) > best + _SLACK:
                continue
            toll = self._distances.toll(point)
            detour = outward[point] + inward[point] - toll - best
            if detour > _SLACK:
                continue
            if board.colour[point] == EMPTY:
                lopsided = abs(outward[point] - inward[point])
                moves.add(point, 30 - 2 * detour + min(toll, MOVE) - lopsided // 5)
            elif board.head(point) == point:
                self._add_fight_for(point, 40 - 2 * detour)
        for index in range(moves.count):
            move = moves.moves[index]
            moves.merit[move] += self._shape_merit(move, mover)
        return moves.best(most)

    def _add_fight_for(self, string: i64, merit: i64) -> None:
        """Moves that capture or save a string of either colour that lies on the way."""
        board = self._board
        count = board.liberty_count(string)
        if count > (2 if board.colour[string] == self._colour else 3):
            return
        self._list.add_all(board.liberties(string), merit + 14 - 10 * count)
        for prey in board.hostile_strings(string, min(count, 2)):
            self._list.add_all(board.liberties(prey), merit + 8 - 12 * board.liberty_count(prey))
        if count == 2 and board.colour[string] != self._colour:
            net = self._reader.capturing_move(string, NET, _CAPTURE_BUDGET)
            if net != NO_POINT:
                self._list.add(net, merit)

    def _shape_merit(self, move: i64, mover: i64) -> i64:
        board = self._board
        liberties = board.liberties_after(move, mover, 3)
        if liberties == 0:
            return -200
        merit: i64 = -14 if liberties == 1 and board.captures(move, mover) == 0 else 0
        for step in SIDES:
            if board.colour[move + step] == other(self._colour):
                merit += 3
            elif board.colour[move + step] == self._colour:
                merit += 2
        return merit
