"""What stands however often its owner passes: invincible strings, and the area that it secures."""

from typing import Final

from ..board import Board
from ..points import BLACK, EMPTY, WHITE, connected
from .benson import Benson
from .invasion import Invasion

ALIVE: Final = "alive"
DEAD: Final = "dead"
UNDECIDED: Final = "undecided"


def unconditional_status(board: Board, point: int) -> str:
    """An area is secure if the opponent could not live there, even with all the moves."""
    for colour, name in ((BLACK, "black"), (WHITE, "white")):
        heads = Benson(board).invincible(colour, board.points)
        invincible = {stone for head in heads for stone in board.stones(head)}
        if point in invincible:
            return ALIVE
        area = connected(point, set(board.points) - invincible)
        if invincible and Invasion(board, area, invincible, colour).is_hopeless():
            if board.colour[point] == EMPTY:
                return f"{name}_territory"
            return ALIVE if board.colour[point] == colour else DEAD
    return UNDECIDED
