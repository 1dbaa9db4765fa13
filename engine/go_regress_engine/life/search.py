"""A best-first search of one fight. Patterns say where to look, and safety how a line ends.

Each step walks down the tree by the PUCT rule, evaluates one new position, and passes its
value back up. Nothing is random.
"""

import math
from typing import Final

from mypy_extensions import i64

from ..evaluation.evaluator import Evaluation, Evaluator
from ..patterns.matcher import Matcher
from ..patterns.weights import shipped_weights
from ..points import NO_POINT, PASS, other
from ..reading.ko import KoRule
from .fight import Fight

_WIDEST: Final = 16  # moves at a node below the root
_DEEPEST: Final = 60
_PASS_PRIOR: Final = 0.04


class Node:
    """Values are for the owner of the fight's stones."""

    def __init__(self, move: i64, prior: float) -> None:
        self.move: Final = move
        self.prior: Final = prior
        self.visits: i64 = 0
        self.first_value = 0.0
        self.value = 0.0
        self.takes_ko = False
        self.children: list[Node] = []

    def favourite(self) -> "Node":
        """The most visited child, or the node itself if it has none."""
        best = self
        for child in self.children:
            if best is self or child.visits > best.visits:
                best = child
        return best

    def main_line_has_ko(self) -> bool:
        node = self
        while node.children and node.visits > 1:
            node = node.favourite()
            if node.takes_ko:
                return True
        return False


class LifeSearch:
    def __init__(self, evaluator: Evaluator) -> None:
        self.nodes: i64 = 0  # since the searcher was made
        self._evaluator: Final = evaluator
        self._tunables: Final = evaluator.tunables
        self._board: Final = evaluator.board
        self._ko: Final = KoRule(evaluator.board)

    def run(self, fight: Fight, start: Evaluation, mover: i64, ko_master: i64, budget: i64) -> Node:
        """The root of the tree. `start` is any evaluation of this position or one near it."""
        root = Node(NO_POINT, 1.0)
        self._ko.start(ko_master)
        for step in range(budget):
            self._visit(fight, root, start, mover, 0)
            if _is_decided(root, budget - step):
                break
        return root

    def _visit(self, fight: Fight, node: Node, start: Evaluation, mover: i64, depth: i64) -> None:
        node.visits += 1
        if node.visits == 1:
            self._expand(fight, node, start, mover, depth)
        while node.visits > 1 and node.children:
            child = self._most_promising(node, mover == fight.colour)
            if not self._ko.try_play(child.move, mover):
                node.children.remove(child)
                continue
            child.takes_ko = self._board.ko != NO_POINT
            self._visit(fight, child, start, other(mover), depth + 1)
            if child.move == PASS and node.move == PASS:
                child.children = []
            self._ko.undo()
            self._back_up(node, mover == fight.colour)
            break

    def _expand(self, fight: Fight, node: Node, start: Evaluation, mover: i64, depth: i64) -> None:
        self.nodes += 1
        if fight.is_over():
            node.value = fight.final_value()
            return
        evaluation = self._evaluator.evaluate_after(start, mover)
        node.value = node.first_value = fight.value(evaluation)
        if depth >= _DEEPEST:
            return
        matcher = Matcher(shipped_weights(), self._evaluator, evaluation, node.move)
        scored: list[tuple[float, int]] = []
        for move in fight.moves(evaluation):
            if not self._board.is_suicide(move, mover):
                scored.append(
                    (matcher.score(move) if depth == 0 else matcher.quick_score(move), move)
                )
        scored.sort(reverse=True)
        if depth > 0:
            del scored[_WIDEST:]
        odds = [
            math.exp((score - scored[0][0]) * self._tunables.prior_sharpness) for score, _ in scored
        ]
        total = sum(odds)
        node.children = [Node(scored[rank][1], odds[rank] / total) for rank in range(len(scored))]
        node.children.append(Node(PASS, _PASS_PRIOR))

    def _most_promising(self, node: Node, for_owner: bool) -> Node:
        urge = self._tunables.exploration * math.sqrt(float(node.visits))
        untried = (node.value if for_owner else 1.0 - node.value) - self._tunables.first_try_penalty
        best, highest = node, -math.inf
        for child in node.children:
            value = (
                untried if child.visits == 0 else child.value if for_owner else 1.0 - child.value
            )
            promise = value + urge * child.prior / float(1 + child.visits)
            if promise > highest:
                best, highest = child, promise
        return best

    def _back_up(self, node: Node, for_owner: bool) -> None:
        """A mean of the children, in which those that the mover would avoid count for little."""
        best = 0.0 if for_owner else 1.0
        for child in node.children:
            if child.visits > 0:
                best = max(best, child.value) if for_owner else min(best, child.value)
        total, weights = node.first_value, 1.0
        for child in node.children:
            if child.visits > 0:
                regret = abs(child.value - best) * self._tunables.decisiveness
                weight = float(child.visits) * math.exp(-regret)
                total += weight * child.value
                weights += weight
        node.value = total / weights


def _is_decided(root: Node, steps_left: i64) -> bool:
    """Whether the value is near certain, and no other move can overtake the favourite."""
    if abs(root.value - 0.5) < 0.45:
        return False
    lead = 2 * root.favourite().visits - root.visits
    return lead > steps_left // 4
