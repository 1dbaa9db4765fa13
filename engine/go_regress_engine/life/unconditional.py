"""What stands however often its owner passes: Benson's algorithm, and the area that it secures."""

from typing import Final

from ..board import Board
from ..points import BLACK, EMPTY, OFF_BOARD, SIDES, WHITE
from .invasion import Invasion, connected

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
    """An area is secure if the opponent could not live there, even with all the moves."""
    for colour, name in ((BLACK, "black"), (WHITE, "white")):
        invincible = {stone for head in _benson(board, colour) for stone in board.stones(head)}
        if point in invincible:
            return ALIVE
        area = connected(point, set(board.points) - invincible)
        if invincible and Invasion(board, area, invincible, colour).is_hopeless():
            if board.colour[point] == EMPTY:
                return f"{name}_territory"
            return ALIVE if board.colour[point] == colour else DEAD
    return UNDECIDED


def _benson(board: Board, colour: int) -> set[int]:
    """The heads of the strings that cannot be captured."""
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
            return alive
        alive = staying
