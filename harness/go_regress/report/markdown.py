"""Markdown for job summaries and pull request comments, cut to fit where it must be."""

import re
from collections.abc import Sequence

from ..model.breakage import Breakage
from ..model.results import Run
from ..words import counted, one_line
from . import summary
from .caveats import UNSTABLE_HINT, caveats
from .comment import describe_unstable
from .formats import View
from .summary import Grid
from .verdict import headline, verdict

COMMENT_LIMIT = 65_536  # GitHub's, in characters; we count bytes, which is never fewer
SUMMARY_LIMIT = 1 << 20
_CELL_WIDTH = 1500
_SPARE = 400  # for saying what was left out

Rows = Sequence[tuple[str, str, str]]


def escaped(text: str) -> str:
    """Shown as typed: no markup, HTML, table break, emoji, mention or issue link."""
    text = re.sub(r"[\\`*_\[\]|~$!]", r"\\\g<0>", one_line(text, _CELL_WIDTH))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([@#]|:(?=[a-z+/-]))", r"\1<!---->", text)


def render_run(run: Run, view: View, limit: int = COMMENT_LIMIT) -> str:
    opening = [
        f"## {escaped(summary.run_headline(run))}",
        f"Engine: {escaped(summary.describe_engine(run.engine))}. {escaped(summary.run_cost(run))}",
        *map(escaped, summary.run_caveats(run)),
    ]
    rows = summary.commented_results(run, verbose=view.verbose)
    return _fitted(opening, rows, summary.suite_grid(run), limit)


def render_breakage(breakage: Breakage, view: View, limit: int = COMMENT_LIMIT) -> str:
    base, patch = (
        escaped(summary.describe_engine(run.engine)) for run in (breakage.base, breakage.patch)
    )
    opening = [
        f"## Regressions breakage: {headline(breakage)}",
        f"**{escaped(verdict(breakage))}**",
        f"- Base: {base}\n- Patch: {patch}",
        escaped(" ".join(caveats(breakage))),
        f"Unstable rows: {escaped(UNSTABLE_HINT)}" if breakage.unstable else "",
    ]
    rows = summary.commented(breakage, verbose=view.verbose)
    rows += [
        (row.test, "unstable", describe_unstable(row, verbose=view.verbose))
        for row in breakage.unstable
    ]
    return _fitted(opening, rows, summary.breakage_grid("suite", breakage.suites), limit)


def _fitted(opening: Sequence[str], rows: Rows, grid: Grid, limit: int) -> str:
    """When not all fits, FAILs and ERRORs are the last to go."""
    text = "\n\n".join(filter(None, opening))
    room = limit - len(text.encode()) - _SPARE
    lines = [table_line(row) for row in rows]
    kept = set()
    for index in sorted(range(len(rows)), key=lambda at: rows[at][1] not in ("FAIL", "ERROR")):
        if len(lines[index].encode()) + 1 > room:
            break
        room -= len(lines[index].encode()) + 1
        kept.add(index)
    if kept:
        table = ["| test | change | comment |", "| --- | --- | --- |"]
        text += "\n\n" + "\n".join([*table, *(lines[index] for index in sorted(kept))])
    left_out = [counted(len(rows) - len(kept), "row")] if len(kept) < len(rows) else []
    counts = f"\n\n<details><summary>By suite</summary>\n\n{_table(grid)}\n\n</details>"
    if len(counts.encode()) <= room:
        text += counts
    else:
        left_out.append("the counts by suite")
    if left_out:
        text += f"\n\n*Left out to fit: {' and '.join(left_out)}. The HTML report has all.*"
    return text + "\n"


def table_line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(escaped, cells))} |"


def _table(grid: Grid) -> str:
    rule = "| --- |" + " ---: |" * (len(grid.heading) - 1)
    rows = [*grid.rows, *([grid.total] if grid.total else [])]
    return "\n".join([table_line(grid.heading), rule, *map(table_line, rows)])
