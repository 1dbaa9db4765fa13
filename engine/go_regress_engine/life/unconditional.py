"""What stands however often its owner passes: Benson's algorithm, and the area that it secures."""

from typing import Final

from ..board import Board
from ..points import BLACK, EMPTY, WHITE, connected, neighbours
from .invasion import Invasion

ALIVE: Final = "alive"
DEAD: Final = "dead"
UNDECIDED: Final = "undecided"


class Region:
    """Connected points that hold none of one colour's stones."""

    def __init__(self, board: Board, points: set[int], colour: int) -> None:
        self.walls: Final[set[int]] = {  # heads of strings
            board.head(beside)
            for point in points
            for beside in neighbours(point)
            if board.colour[beside] == colour
        }
        empty = [point for point in points if board.colour[point] == EMPTY]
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
    unvisited: set[int] = {point for point in board.points if board.colour[point] != colour}
    while unvisited:
        points = connected(unvisited.pop(), unvisited)
        regions.append(Region(board, points, colour))
        unvisited -= points
    alive: set[int] = {head for head in board.heads() if board.colour[head] == colour}
    while True:
        regions = [region for region in regions if region.walls and region.walls <= alive]
        staying = {head for head in alive if sum(head in each.eye_of for each in regions) >= 2}
        if staying == alive:
            return alive
        alive = staying
