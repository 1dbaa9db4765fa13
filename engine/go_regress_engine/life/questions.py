"""The questions of life and death, answered in GNU Go's codes."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..evaluation.evaluator import Evaluation, Evaluator
from ..evaluation.groups import Group
from ..evaluation.strings import DEAD
from ..patterns.matcher import Matcher
from ..patterns.weights import shipped_weights
from ..points import EMPTY, NO_POINT, PASS, other
from ..reading.ko import BAD_KO, FAILS, GOOD_KO, SUCCEEDS, Result, reversed_code
from .arena import Arena
from .fight import Fight
from .pocket import Pocket
from .race import Race
from .search import LifeSearch, Node
from .solver import UNSOLVED, Solver

_CLEAR: Final = 0.97  # a safety that no search is asked to confirm
_CHANCES: Final = {FAILS: 0.0, BAD_KO: 0.4, GOOD_KO: 0.6, SUCCEEDS: 1.0}
_SOLVER_NODES_EACH: Final = 300  # take about as long as one node of the search
_AS_GOOD: Final = 0.03  # a pass that loses no more than this will do


class Life:
    def __init__(self, evaluator: Evaluator) -> None:
        self._search: Final = LifeSearch(evaluator)
        self._solver: Final = Solver(evaluator.board)
        self._race_nodes = 0
        self._evaluator: Final = evaluator
        self._board: Final = evaluator.board
        self._tunables: Final = evaluator.tunables

    def nodes(self) -> int:
        return self._search.nodes + self._solver.nodes + self._race_nodes

    def attack(self, stone: i64) -> Result:
        return self._first_move(stone, other(self._board.colour[stone]))

    def defend(self, stone: i64) -> Result:
        return self._first_move(stone, self._board.colour[stone])

    def result_of(self, move: i64, colour: i64, stone: i64) -> int:
        """The code for a legal move by `colour`, for or against the stone's group."""
        start = self._evaluator.evaluate(colour)
        fight = self._fight_for(start.groups.at(stone))
        pocket = self._pocket(start, start.groups.at(stone))
        self._board.play(move, colour)
        reply = self._decide(pocket, fight, start, other(colour))
        self._board.undo()
        return reversed_code(reply.code)

    def race(self, stone: i64, rival: i64) -> tuple[int, int, int]:
        """With the first stone's owner to move: the codes for saving it and for killing the
        rival, and the move."""
        colour, won = self._board.colour[stone], self._tunables.race_won_above
        start = self._evaluator.evaluate(colour)
        counted = self._counted_race(Arena(self._board, start.groups, stone, rival), colour)
        if counted is not None:
            return counted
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

    def _counted_race(self, arena: Arena, mover: i64) -> tuple[int, int, int] | None:
        if not arena.is_closed:
            return None
        race = Race(arena, mover, self._tunables.race_budget)
        outcome = race.outcome()
        self._race_nodes += race.nodes
        return outcome

    def settled(self, to_move: i64, budget: i64) -> Evaluation:
        """An evaluation in which a search has decided the safety of every doubtful group."""
        start = self._evaluator.evaluate(to_move)
        safeties = vec[float]([group.safety for group in start.groups.all])
        for group in start.groups.all:
            if group.tactics != DEAD and 1.0 - _CLEAR < group.safety < _CLEAR:
                pocket = self._pocket(start, group)
                safeties[group.index] = self._outlook(pocket, group, start, to_move, budget)[0]
        return self._evaluator.with_safeties(start, safeties)

    def urgency(self, group: Group, now: Evaluation) -> tuple[int, float]:
        """A quick look: the mover's best move in the fight, and by how much it sways it."""
        pocket, budget = self._pocket(now, group), self._tunables.quick_life_budget
        first, move = self._outlook(pocket, group, now, now.to_move, budget)
        second, _ = self._outlook(pocket, group, now, other(now.to_move), budget)
        return move, first - second if group.colour == now.to_move else second - first

    def solved_safety(self, group: Group, now: Evaluation) -> float | None:
        """A quick look at an enclosed group: its chance of life, if that can be solved."""
        budget = self._tunables.quick_life_budget * _SOLVER_NODES_EACH
        solved = self._solve(self._pocket(now, group), now.to_move, budget)
        return None if solved is None else _chance_of_life(solved, group, now.to_move)

    def _outlook(
        self, pocket: Pocket | None, group: Group, start: Evaluation, mover: i64, budget: i64
    ) -> tuple[float, int]:
        """The group's chance of life, and the move."""
        solved = self._solve(pocket, mover, budget * _SOLVER_NODES_EACH)
        if solved is None:
            best = self._search.run(self._fight_for(group), start, mover, EMPTY, budget).favourite()
            return best.value, best.move
        return _chance_of_life(solved, group, mover), solved.move

    def _fight_for(self, group: Group) -> Fight:
        return Fight(self._board, group.stones, vec[i64]())

    def _first_move(self, stone: i64, mover: i64) -> Result:
        start = self._evaluator.evaluate(mover)
        group = start.groups.at(stone)
        return self._decide(self._pocket(start, group), self._fight_for(group), start, mover)

    def _pocket(self, start: Evaluation, group: Group) -> Pocket | None:
        """If the group is enclosed, and small enough to solve. The likeliest moves come first."""
        tunables = self._tunables
        if group.escape_route > float(tunables.enclosed_route):
            return None
        pocket = Pocket(self._board, start.groups, group, tunables.largest_pocket)
        if pocket.empty_count > tunables.largest_pocket:
            return None
        matcher = Matcher(shipped_weights(), self._evaluator, start, NO_POINT)
        ranked: list[tuple[float, int]] = []
        for point in pocket.points:
            is_legal = self._board.is_legal(point, start.to_move)
            ranked.append((-round(matcher.score(point), 6) if is_legal else math.inf, point))
        pocket.points = vec[i64]([point for _, point in sorted(ranked)])
        return pocket

    def _decide(self, pocket: Pocket | None, fight: Fight, start: Evaluation, mover: i64) -> Result:
        solved = self._solve(pocket, mover, self._tunables.solver_budget)
        return self._estimate(fight, start, mover) if solved is None else solved

    def _solve(self, pocket: Pocket | None, mover: i64, budget: i64) -> Result | None:
        """From the hardest terms to the easiest: the opponent has ko threats, nobody, the mover."""
        if pocket is None:
            return None
        for code, ko_master in ((SUCCEEDS, other(mover)), (GOOD_KO, EMPTY), (BAD_KO, mover)):
            move = self._solver.solve(pocket, mover, ko_master, budget)
            if move == UNSOLVED:
                return None
            if move != NO_POINT:
                return Result(code, move)
            if not self._solver.ko.mattered:
                break
        return Result(FAILS, NO_POINT)

    def _run(self, fight: Fight, start: Evaluation, mover: i64, ko_master: i64) -> Node:
        return self._search.run(fight, start, mover, ko_master, self._tunables.life_budget)

    def _estimate(self, fight: Fight, start: Evaluation, mover: i64) -> Result:
        """Where the best line has a ko, search again with threats for the side that lost."""
        alive_above = self._tunables.alive_above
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


def _chance_of_life(solved: Result, group: Group, mover: i64) -> float:
    return _CHANCES[solved.code] if mover == group.colour else 1.0 - _CHANCES[solved.code]


def _outcome(root: Node, for_owner: bool, alive_above: float) -> Result:
    best = root.favourite()
    if (best.value > alive_above) != for_owner:
        return Result(FAILS, NO_POINT)
    return Result(SUCCEEDS, max(best.move, PASS))
