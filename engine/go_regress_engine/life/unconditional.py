"""What stands however often its owner passes: Benson's algorithm, and the area that it secures."""

from typing import Final

from ..board import Board
from ..points import BLACK, EMPTY, OFF_BOARD, SIDES, WHITE, other

ALIVE: Final = "alive"
DEAD: Final = "dead"
UNDECIDED: Final = "undecided"


class Region:
    """Connected points that hold none of one colour's stones."""

    def __init__(self, board: Board, start: int, colour: int) -> None:
        self.points: Final[list[int]] = [start]
        self.walls: Final[set[int]] = set()  # heads of strings
        seen = {start}
        for point in self.points:
            for step in SIDES:
                beside = point + step
                if board.colour[beside] == colour:
                    self.walls.add(board.head(beside))
                elif board.colour[beside] != OFF_BOARD and beside not in seen:
                    seen.add(beside)
                    self.points.append(beside)
        empty = [point for point in self.points if board.colour[point] == EMPTY]
        # It is an eye for the strings that touch every empty point of it.
        self.eye_of: Final[set[int]] = {
            wall for wall in self.walls if all(board.touches(point, wall) for point in empty)
        }


def unconditional_status(board: Board, point: int) -> str:
    for colour, name in ((BLACK, "black"), (WHITE, "white")):
        alive, regions = _benson(board, colour)
        if board.colour[point] == colour and board.head(point) in alive:
            return ALIVE
        for region in regions:
            if point in region.points and _is_uninhabitable(board, region, colour):
                return DEAD if board.colour[point] == other(colour) else f"{name}_territory"
    return UNDECIDED


def _benson(board: Board, colour: int) -> tuple[set[int], list[Region]]:
    """The strings that cannot be captured, and the regions that they alone enclose."""
    regions: list[Region] = []
    seen: set[int] = set()
    for point in board.points:
        if board.colour[point] != colour and point not in seen:
            regions.append(Region(board, point, colour))
            seen.update(regions[-1].points)
    alive: set[int] = {head for head in board.heads() if board.colour[head] == colour}
    while True:
        regions = [region for region in regions if region.walls and region.walls <= alive]
        staying = {head for head in alive if sum(head in each.eye_of for each in regions) >= 2}
        if staying == alive:
            return alive, regions
        alive = staying


def _is_uninhabitable(board: Board, region: Region, colour: int) -> bool:
    """An invader's eyes must lie away from the walls, and two cannot be side by side."""
    inner = [point for point in region.points if board.count_beside(point, colour) == 0]
    return len(inner) < 2 or (len(inner) == 2 and inner[1] - inner[0] in SIDES)
