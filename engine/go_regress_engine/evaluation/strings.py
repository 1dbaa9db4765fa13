"""The tactical status of each string with fewer than four liberties."""

from typing import Final

from mypy_extensions import i64

from ..footprints import footprint_of, overlap, widened
from ..points import NO_POINT, integer_map
from ..reading.tactics import SHORT_FIGHT, Reader

SAFE: Final = 0
CRITICAL: Final = 1  # whoever moves first wins it
DEAD: Final = 2

_UNREAD_LIBERTIES: Final = 4


class Strings:
    """All but `status` are indexed by a string's head."""

    def __init__(self) -> None:
        self.status: Final = integer_map()
        self.attack: Final = integer_map()
        self.defence: Final = integer_map()
        self.footprint: Final = integer_map()


def read_strings(reader: Reader, budget: i64, earlier: Strings, disturbed: i64) -> Strings:
    board = reader.board
    strings = Strings()
    for head in board.heads():
        if board.liberty_count(head) >= _UNREAD_LIBERTIES:
            continue
        if earlier.footprint[head] != 0 and not overlap(earlier.footprint[head], disturbed):
            strings.attack[head] = earlier.attack[head]
            strings.defence[head] = earlier.defence[head]
            strings.footprint[head] = earlier.footprint[head]
        else:
            _read(reader, head, budget, strings)
        if strings.attack[head] != NO_POINT:
            for stone in board.stones(head):
                strings.status[stone] = DEAD if strings.defence[head] == NO_POINT else CRITICAL
    return strings


def _read(reader: Reader, head: i64, budget: i64, strings: Strings) -> None:
    board = reader.board
    board.footprint = footprint_of(head)
    for stone in board.stones(head):
        board.footprint |= footprint_of(stone)
    strings.attack[head] = reader.capturing_move(head, SHORT_FIGHT, budget)
    if strings.attack[head] != NO_POINT:
        strings.defence[head] = reader.saving_move(head, SHORT_FIGHT, 2 * budget)
    strings.footprint[head] = widened(board.footprint)
