"""A searching engine's reason, in words and as a table."""

from ..explain.search import SearchChange, Seen
from ..gtp.analysis import Candidate
from ..words import counted

TABLE_HEADING = ("move", "side", "prior", "visits", "value", "main line")


def search_reason(change: SearchChange) -> str:
    """Whether it was the network or the search, without the figures."""
    was, now = change.old.base.move, change.new.patch.move
    text = {
        "dropped": f"The network now thinks less of {was}, and {now} takes its place",
        "suggested": f"The network now thinks more of {now}, which replaces {was}",
        "turned down": f"The search looks at {was}, but now prefers {now}",
        "unreached": f"The search no longer reaches {was}, and plays {now}",
        "unsearched": f"With no search, the network's {now} replaces {was}",
    }[change.cause]
    return f"{text}." if change.is_exact else f"{text}, going by a second search."


def search_figures(change: SearchChange) -> str:
    old, new = change.old, change.new
    was, now = old.base.move, new.patch.move
    text = {
        "dropped": f"The network no longer suggests {was} as it did ({_priors(old)})",
        "suggested": f"The network now suggests {now} ({_priors(new)})",
        "turned down": f"The search turns {was} down: {_weighed(old.patch, new.patch)}",
        "unreached": f"The search no longer reaches {was}, and gives {now} {_effort(new.patch)}",
        "unsearched": f"With no search, the network's prior decides: {now} has "
        f"{_share(new.patch.prior)} and {was} {_share(old.patch.prior)}",
    }[change.cause]
    return f"{text}{'' if change.is_exact else ', in a further search, which chose another move'}."


def search_rows(change: SearchChange) -> list[list[str]]:
    return [
        [each.move, side, _share(each.prior), f"{each.visits:,}", _value(each), " ".join(each.line)]
        for seen in (change.old, change.new)
        for side, each in (("base", seen.base), ("patch", seen.patch))
    ]


def _priors(seen: Seen) -> str:
    return f"prior {_share(seen.base.prior)} -> {_share(seen.patch.prior)}"


def _weighed(old: Candidate, new: Candidate) -> str:
    return f"{_effort(old)}, against {_effort(new)} for {new.move}"


def _effort(move: Candidate) -> str:
    value = _value(move)
    return counted(move.visits, "visit") + f" at {value}" * bool(value)


def _value(move: Candidate) -> str:
    if move.lead is not None:
        return f"{move.lead:+z.1f} points"
    return "" if move.winrate is None else f"{move.winrate:.1%} to win"


def _share(prior: float | None) -> str:
    if prior is None:
        return "unknown"
    return "under 0.1%" if prior < 0.001 else f"{prior:.1%}" if prior < 0.1 else f"{prior:.0%}"
