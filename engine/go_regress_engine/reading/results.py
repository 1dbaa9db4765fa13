"""What a search answers, in GNU Go's codes."""

from typing import Final

from mypy_extensions import i64

FAILS: Final = 0
SUCCEEDS: Final = 1
GOOD_KO: Final = 2  # by a ko that we take first
BAD_KO: Final = 3  # by a ko that needs a threat first

_MERIT: Final = (0, 3, 2, 1)
_REVERSED: Final = (SUCCEEDS, FAILS, BAD_KO, GOOD_KO)


class Result:
    def __init__(self, code: i64, move: i64) -> None:
        self.code: Final = code
        self.move: Final = move  # NO_POINT on failure, PASS if no move is needed


def reversed_code(code: int) -> int:
    """The same outcome, as the opponent would put it."""
    return _REVERSED[code]


def better_code(first: int, second: int) -> int:
    return first if _MERIT[first] >= _MERIT[second] else second
