"""The questions of life and death, answered in GNU Go's codes."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..evaluation.evaluator import Evaluation, Evaluator
from ..evaluation.groups import Group
from ..evaluation.strings import DEAD
from ..points import EMPTY, NO_POINT, PASS, other
from ..reading.results import BAD_KO, FAILS, GOOD_KO, SUCCEEDS, Result, reversed_code
from .fight import Fight
from .search import LifeSearch, Node

_CLEAR: Final = 0.97  # a safety that no search is asked to confirm
_AS_GOOD: Final = 0.03  # a pass that loses no more than this will do


class Life:
    def __init__(self, evaluator: Evaluator) -> None:
        self.search: Final = LifeSearch(evaluator)
        self._evaluator: Final = evaluator
        self._board: Final = evaluator.board
        self._tunables: Final = evaluator.tunables

    def attack(self, stone: i64) -> Result:
        return self._first_move(stone, other(self._board.colour[stone]))

    def defend(self, stone: i64) -> Result:
        return self._first_move(stone, self._board.colour[stone])

    def result_of(self, move: i64, colour: i64, stone: i64) -> int:
        """The code for a legal move by `colour`, for or against the stone's group."""
        start = self._evaluator.evaluate(colour)
        fight = self._fight_for(start.groups.at(stone))
        self._board.play(move, colour)
        reply = self._solve(fight, start, other(colour), self._tunables.alive_above)
        self._board.undo()
        return reversed_code(reply.code)

    def race(self, stone: i64, rival: i64) -> tuple[int, int, int]:
        """With the first stone's owner to move: the codes for saving it and for killing the
        rival, and the move."""
        colour, won = self._board.colour[stone], self._tunables.race_won_above
        start = self._evaluator.evaluate(colour)
        fight = Fight(self._board, start.groups.at(stone).stones, start.groups.at(rival).stones)
        root = self._run(fight, start, colour, EMPTY)
        best = root.favourite()
        if best.value > won:
            return SUCCEEDS, SUCCEEDS, best.move
        if best.value < 1.0 - won:
            return FAILS, FAILS, PASS
        for child in root.children:
            if child.move == PASS and child.visits > 1 and child.value > best.value - _AS_GOOD:
                return SUCCEEDS, FAILS, PASS
        return SUCCEEDS, FAILS, best.move

    def settled(self, to_move: i64, budget: i64) -> Evaluation:
        """An evaluation in which a search has decided the safety of every doubtful group."""
        start = self._evaluator.evaluate(to_move)
        safeties = vec[float]([group.safety for group in start.groups.all])
        for group in start.groups.all:
            if group.tactics != DEAD and 1.0 - _CLEAR < group.safety < _CLEAR:
                root = self.search.run(self._fight_for(group), start, to_move, EMPTY, budget)
                safeties[group.index] = root.value
        return self._evaluator.with_safeties(start, safeties)

    def _fight_for(self, group: Group) -> Fight:
        return Fight(self._board, group.stones, vec[i64]())

    def _first_move(self, stone: i64, mover: i64) -> Result:
        start = self._evaluator.evaluate(mover)
        fight = self._fight_for(start.groups.at(stone))
        return self._solve(fight, start, mover, self._tunables.alive_above)

    def _run(self, fight: Fight, start: Evaluation, mover: i64, ko_master: i64) -> Node:
        return self.search.run(fight, start, mover, ko_master, self._tunables.life_budget)

    def _solve(self, fight: Fight, start: Evaluation, mover: i64, alive_above: float) -> Result:
        """Where the best line has a ko, search again with threats for the side that lost."""
        root = self._run(fight, start, mover, EMPTY)
        plain = _outcome(root, mover == fight.colour, alive_above)
        if not root.main_line_has_ko():
            return plain
        loser = mover if plain.code == FAILS else other(mover)
        rerun = self._run(fight, start, mover, loser)
        with_threats = _outcome(rerun, mover == fight.colour, alive_above)
        if with_threats.code == plain.code:
            return with_threats
        return Result(BAD_KO, with_threats.move) if loser == mover else Result(GOOD_KO, plain.move)


def _outcome(root: Node, for_owner: bool, alive_above: float) -> Result:
    best = root.favourite()
    if (best.value > alive_above) != for_owner:
        return Result(FAILS, NO_POINT)
    return Result(SUCCEEDS, max(best.move, PASS))
