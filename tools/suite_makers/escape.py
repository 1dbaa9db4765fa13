"""escape.tst: whether a group has a way out."""

import re
from collections.abc import Iterator

from . import sampled
from .constructed import questions
from .gnugo import GnuGo
from .suite_file import Case
from .workshop import Workshop

SOME, NONE = "[1-9][0-9]*", "0"
WIDE_OPEN = 25
FROM_GAMES = 7  # of each kind
HEADER = f"""
Escape route: has a group a way out, before and after the correction for being surrounded?
Only "none" and "some" are judged, because the amount depends on each engine's influence map.

In the constructed positions, which come first, the answer follows from the written rule in
docs/engine.md. The others are from games sampled from KataGo's policy, and are model-labelled by
GNU Go 3.8's `dragon_data`: an escape route of {WIDE_OPEN} or more, or of 0 and surrounded.
"""


def cases(workshop: Workshop) -> list[Case]:
    drawn = [
        each.expecting(SOME if each.intended == "open" else NONE) for each in questions("escape")
    ]
    return [*drawn, *_from_games(workshop.gnugo)]


def _from_games(gnugo: GnuGo) -> Iterator[Case]:
    wanted = {SOME: FROM_GAMES, NONE: FROM_GAMES}
    for board in sampled.boards():
        if not any(wanted.values()):
            return
        gnugo.load(board.position)
        for stone in sampled.small_groups(board.position):
            if not wanted[SOME] and gnugo.ask(f"is_surrounded {stone}") != "1":
                continue
            data = dict(re.findall(r"(?m)^(\w+) +(\d+)$", gnugo.ask(f"dragon_data {stone}")))
            route, is_surrounded = int(data["escape_route"]), data["surround_status"] == "1"
            pattern = SOME if route >= WIDE_OPEN else NONE if is_surrounded and not route else ""
            if wanted.get(pattern):
                wanted[pattern] -= 1
                yield Case(board, f"corrected_escape_route {stone}", pattern, "GAME", "")
                break
