"""In a game, the scores of moves in regions that have not changed since the last turn."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from .board import Board
from .evaluation.evaluator import Evaluation
from .patterns.picture import CELLS
from .points import NO_POINT, float_map, integer_map

_NOTICEABLE: Final = 0.08  # a change in a point's territory, or a stone's safety


class Candidate:
    def __init__(self, move: i64, pattern: float) -> None:
        self.move: Final = move
        self.pattern: Final = pattern
        self.is_evaluated = False
        self.gain = 0.0  # in points, over passing
        self.rescue = 0.0  # the stones that a life and death search says it saves or kills
        self.value = 0.0  # a pass has 0


class Memory:
    """One colour's."""

    def __init__(self) -> None:
        self._candidates: list[Candidate] = []
        self._territory: vec[float] = float_map()
        self._appearance: vec[i64] = integer_map()
        self._last_move: i64 = NO_POINT

    def keep(self, candidates: list[Candidate], evaluation: Evaluation, last_move: i64) -> None:
        self._candidates = candidates
        self._territory = evaluation.territory
        self._appearance = evaluation.reading.appearance
        self._last_move = last_move

    def undisturbed(self, board: Board, evaluation: Evaluation) -> dict[int, Candidate]:
        disturbed = integer_map()
        for point in board.points:
            if (
                abs(evaluation.territory[point] - self._territory[point]) > _NOTICEABLE
                or evaluation.reading.appearance[point] != self._appearance[point]
                or point == self._last_move  # it is the last no longer
            ):
                disturbed[point] = 1
                for step in CELLS[0]:
                    disturbed[point + step] = 1
        return {kept.move: kept for kept in self._candidates if disturbed[kept.move] == 0}
