"""Solves a pocket to the end, by depth-first proof-number search.

Each position has two numbers: about how many positions must still be settled to show that its
mover wins, and to show that he loses. The search always follows the cheapest proof. Seki is life.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..board import Board, random_keys
from ..points import NO_POINT, PASS, other
from ..reading.ko import KoRule
from ..reading.move_list import promote
from .pocket import Pocket
from .prospects import LIVES, UNDECIDED, Prospects

UNSOLVED: Final = -1

_NEVER: Final = 1 << 40
_DEEPEST: Final = 70
_MOST_SLOTS: Final = 1 << 21
_LIKELY_MOVES: Final = 3
_PROBES: Final = 4
_SLOT_SIZE: Final = 3  # key, win, lose
_SALTS: Final = random_keys(3, 5)  # by the colour to move


class Solver:
    def __init__(self, board: Board) -> None:
        self.nodes: i64 = 0  # since the solver was made
        self.ko: Final = KoRule(board, wins_for_good=False)
        self._table = vec[i64]()
        self._slots: i64 = 0
        self._path: Final = vec[i64]([0] * (_DEEPEST + 2))
        self._killers = self._path[:]  # by depth, the move that last won there
        self._last_node: i64 = 0
        self._win: i64 = 0  # of the position last searched or looked up
        self._lose: i64 = 0

    def solve(self, pocket: Pocket, mover: i64, ko_master: i64, budget: i64) -> i64:
        """A move that wins, NO_POINT if there is none, or UNSOLVED. The pocket's points are tried
        in their order."""
        self._slots = 1
        while self._slots < min(budget + budget // 2, _MOST_SLOTS):
            self._slots *= 2
        self._table = vec[i64]([0] * (_SLOT_SIZE * (self._slots + _PROBES)))
        self._last_node = self.nodes + budget
        self.ko.start(ko_master)
        prospects = Prospects(pocket)
        self._look_up(pocket, prospects, mover)
        self._killers = vec[i64]([PASS] * len(self._path))
        if self._win > 0 and self._lose > 0:
            self._search(pocket, prospects, mover, 0, _NEVER, _NEVER)
        if self._win > 0:
            return NO_POINT if self._lose == 0 else UNSOLVED
        return self._likeliest_win(pocket, prospects, mover, budget // 4)

    def _likeliest_win(self, pocket: Pocket, prospects: Prospects, mover: i64, budget: i64) -> i64:
        """The easiest win to prove is often an odd move, so the first few get a try as well."""
        proven = self._killers[0]
        prospects.look()
        for move in prospects.moves(mover)[:_LIKELY_MOVES]:
            if move == proven or proven == PASS:
                break
            if move != PASS and self.ko.try_play(move, mover):
                self._last_node = self.nodes + budget
                self._look_up(pocket, prospects, other(mover))
                if self._win > 0 and self._lose > 0:
                    self._search(pocket, prospects, other(mover), 1, _NEVER, _NEVER)
                self.ko.undo()
                if self._lose == 0:
                    return move
        return proven

    def _search(
        self,
        pocket: Pocket,
        prospects: Prospects,
        mover: i64,
        depth: i64,
        most_win: i64,
        most_lose: i64,
    ) -> None:
        """Search until one of the position's numbers reaches its bound."""
        key = self._key(mover)
        self._path[depth] = key
        children = self._children(pocket, prospects, mover, depth)
        while True:
            best: i64 = 0
            win = runner_up = _NEVER
            hardest: i64 = 0
            open_moves: i64 = 0
            for child in range(0, len(children), _SLOT_SIZE):
                hardest = max(hardest, children[child + 1])
                open_moves += int(children[child + 1] > 0)
                if children[child + 2] < win:
                    best, win, runner_up = child, children[child + 2], win
                else:
                    runner_up = min(runner_up, children[child + 2])
            # Not the sum: the moves' refutations overlap, and would be counted many times.
            lose: i64 = _NEVER if win == 0 else hardest + max(open_moves - 1, 0)
            if win >= most_win or lose >= most_lose or self.nodes >= self._last_node:
                break
            self.ko.try_play(children[best], mover)
            child_win = most_lose - (lose - hardest)
            child_lose = min(most_win, runner_up + runner_up // 2 + 1)
            self._search(pocket, prospects, other(mover), depth + 1, child_win, child_lose)
            self.ko.undo()
            children[best + 1], children[best + 2] = self._win, self._lose
        if win == 0:
            self._killers[depth] = children[best]
        self._store(key, win, lose)

    def _children(self, pocket: Pocket, prospects: Prospects, mover: i64, depth: i64) -> vec[i64]:
        """A move and its two numbers, for each move. No position may come twice in one line."""
        self.nodes += 1
        prospects.look()
        moves = prospects.moves(mover)
        promote(moves, self._killers[depth], 0)
        children = vec[i64](capacity=_SLOT_SIZE * len(moves))
        for move in moves:
            if depth < _DEEPEST and self.ko.try_play(move, mover):
                if move == PASS or not self._repeats(other(mover), depth):
                    self._look_up(pocket, prospects, other(mover))
                    children = append(append(append(children, move), self._win), self._lose)
                self.ko.undo()
                if len(children) > 0 and children[len(children) - 1] == 0:
                    break  # it wins
        return children

    def _repeats(self, mover: i64, depth: i64) -> bool:
        key = self._key(mover)
        for earlier in range(depth):
            if self._path[earlier] == key:
                return True
        return False

    def _key(self, mover: i64) -> i64:
        return self.ko.key() ^ _SALTS[mover]

    def _look_up(self, pocket: Pocket, prospects: Prospects, mover: i64) -> None:
        key = self._key(mover)
        slot = self._slot(key)
        if self._table[slot] == key:
            self._win, self._lose = self._table[slot + 1], self._table[slot + 2]
            return
        self.nodes += 1
        fate = prospects.look()
        to_live: i64 = 0 if fate == LIVES else _NEVER
        to_kill: i64 = _NEVER - to_live
        if fate == UNDECIDED:
            to_live = max(1, 12 - prospects.room - 3 * min(prospects.closed_eyes, 2))
            to_kill = 1 + prospects.room + 2 * prospects.closed_eyes
        if mover == pocket.colour:
            self._store(key, to_live, to_kill)
        else:
            self._store(key, to_kill, to_live)

    def _slot(self, key: i64) -> i64:
        first = (key & (self._slots - 1)) * _SLOT_SIZE
        for slot in range(first, first + _PROBES * _SLOT_SIZE, _SLOT_SIZE):
            if self._table[slot] == key or self._table[slot] == 0:
                return slot
        return first

    def _store(self, key: i64, win: i64, lose: i64) -> None:
        slot = self._slot(key)
        self._table[slot], self._table[slot + 1], self._table[slot + 2] = key, win, lose
        self._win, self._lose = win, lose
