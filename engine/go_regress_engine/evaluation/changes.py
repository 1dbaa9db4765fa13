"""What differs between two positions, as far as earlier reading is concerned."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..board import Board
from ..footprints import footprint_of
from ..points import EMPTY, integer_map

_PLENTY: Final = 4  # more liberties than this rarely change a quick reading


def appearance(board: Board) -> vec[i64]:
    """Each point's colour and liberties, as one number."""
    codes = integer_map()
    for point in board.points:
        if board.colour[point] != EMPTY:
            codes[point] = board.colour[point] + 4 * min(board.liberty_count(point), _PLENTY)
    if board.ko_colour != EMPTY:
        codes[board.ko] = -board.ko_colour
    return codes


def disturbance(board: Board, before: vec[i64], now: vec[i64]) -> i64:
    """The footprint of the points whose appearance changed."""
    footprint: i64 = 0
    for point in board.points:
        if before[point] != now[point]:
            footprint |= footprint_of(point)
    return footprint
