"""Footprints: the rows and columns that a piece of reading touched, as bits of one integer.

A result can be reused after a move if its footprint does not overlap what the move disturbed.
"""

from typing import Final

from mypy_extensions import i64

from .points import column_of, row_of

_SLACK: Final = 3  # spare bits at each end, for widening
_COLUMN_SHIFT: Final = 31
_ROWS: Final = (1 << _COLUMN_SHIFT) - 1


def footprint_of(point: i64) -> i64:
    one: i64 = 1
    return one << (row_of(point) + _SLACK) | one << (column_of(point) + _SLACK + _COLUMN_SHIFT)


def widened(footprint: i64) -> i64:
    """Grow a footprint by one point in every direction."""
    return footprint | footprint << 1 | footprint >> 1


def overlap(first: i64, second: i64) -> bool:
    shared = first & second
    return shared & _ROWS != 0 and shared >> _COLUMN_SHIFT != 0
