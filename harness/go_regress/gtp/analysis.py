"""KataGo's analysis over GTP: asking for it, and reading it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

SEARCH = "kata-search_analyze"
RARE_REPORTS = "100000"  # the interval of analysis lines, in centiseconds


class Assessment(NamedTuple):
    move: str
    visits: int
    lead: float  # in points, for the player who moves
    prior: float


def search_arguments(player: str, only: Sequence[str] = ()) -> tuple[str, ...]:
    return (player, RARE_REPORTS, *(("allow", player, ",".join(only), "1") if only else ()))


def assessments(reply: str) -> list[Assessment]:
    """Best first, from the last report."""
    reports = [line for line in reply.splitlines() if line.startswith("info ")]
    found = []
    for part in reports[-1].split("info ")[1:] if reports else ():
        words = part.partition(" pv ")[0].split()
        values = dict(zip(words[::2], words[1::2], strict=False))
        with suppress(KeyError, ValueError):
            numbers = int(values["visits"]), float(values["scoreLead"]), float(values["prior"])
            found.append(Assessment(values["move"].upper(), *numbers))
    return found
