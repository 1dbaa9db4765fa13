"""One self-contained page. The table is plain HTML; the boards are drawn on demand from JSON."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from ..digest import digest
from ..model.breakage import Breakage
from ..model.results import Result, Run
from ..words import duration, one_line, printable
from . import mail, summary
from .caveats import UNSTABLE_HINT, caveats, percent_change
from .formats import View
from .html_data import Json, PageData
from .timing import time_words
from .verdict import headline, mood, verdict, worst_first

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("elements.js", "board.js", "sgf.js", "notes.js", "mail.js", "detail.js", "table.js")
_SIGNS = {"clean": "\u2713", "forgiven": "!", "broken": "\u2717", "inconclusive": "?"}
_PHRASES = ("words", "test", "command")
_RUN_ORDER = ("ERROR", "FAIL", "PASS", "fail")
_FIRST_COLUMNS = ("FAIL", "ERROR", "PASS")  # so that a narrow screen shows them


class Phrase(NamedTuple):
    text: str
    kind: str


def render_breakage(breakage: Breakage, view: View) -> str:
    data = PageData()
    rows = [data.change(row, breakage) for row in breakage.rows]
    rows += [data.change(row, breakage, unstable=True) for row in breakage.unstable]
    ranked = worst_first(breakage.rows, breakage)
    ranks = {one_line(row.test): rank for rank, row in enumerate(ranked)}
    in_doubt = {one_line(test) for gap in breakage.account.gaps for test in gap.about}
    # What makes the result inconclusive, or is unstable, goes between the FAILs and the PASSes.
    middle = sum(row.change in ("FAIL", "ERROR") for row in breakage.rows) - 0.5
    for row in rows:
        is_odd = row["change"] == "unstable" or row["test"] in in_doubt
        row["rank"] = min(ranks.get(row["test"], middle), middle) if is_odd else ranks[row["test"]]
        row |= {"attention": True} if is_odd else {}
    costs = [
        [f"{name} nodes", *(f"{count:,.0f}" for count in cost), percent_change(cost)]
        for name, cost in breakage.costs.items()
        if max(cost) and name != "seconds"
    ]
    if breakage.time:
        totals = (duration(sum(side)) for side in zip(*breakage.timings, strict=True))
        costs.insert(0, ["CPU time", *totals, time_words(breakage.time)])
    return _page(
        rows,
        data,
        mail.breakage_mail(breakage, view),
        (breakage.base, breakage.patch),
        view,
        title=summary.title(breakage),
        headline=headline(breakage),
        verdict=verdict(breakage),
        conclusion=breakage.conclusion,
        mood=mood(breakage),
        caveats=[
            *caveats(breakage),
            *[f"Unstable rows: {UNSTABLE_HINT}"] * bool(breakage.unstable),
        ],
        sides=[("Base", _identity(breakage.base)), ("Patch", _identity(breakage.patch))],
        grids=[
            _news_first(summary.breakage_grid("suite", breakage.suites)),
            _news_first(summary.breakage_grid("category", breakage.categories)),
            summary.Grid(["cost", "base", "patch", "change"], costs, None),
        ],
        lists_all=True,
    )


def render_run(run: Run, view: View) -> str:
    data = PageData()
    rows = [data.result(result, run) for result in run.results]
    for row in rows:
        row["rank"] = (*_RUN_ORDER, row["change"]).index(row["change"])
    grids = summary.suite_grid(run), summary.run_grid("category", _by_category(run.results))
    return _page(
        rows,
        data,
        mail.run_mail(run, view),
        (run,),
        view,
        title=f"Regressions of {summary.describe_engine(run.engine)}",
        headline="",
        verdict=summary.run_headline(run),
        conclusion=run.conclusion,
        mood=run.conclusion,
        caveats=[*summary.run_caveats(run), summary.run_cost(run)],
        sides=[("Engine", _identity(run))],
        grids=[*map(_news_first, grids)],
        lists_all=False,
    )


def _page(
    rows: list[Json],
    data: PageData,
    message: mail.Mail,
    runs: Sequence[Run],
    view: View,
    *,
    verdict: str,
    mood: str,
    caveats: Sequence[str],
    lists_all: bool,
    **content: Any,
) -> str:
    """Without JavaScript the table has every row if `lists_all`, and otherwise the mail's."""
    texts = {
        row[0]: text
        for table in (message.rows, message.unstable)
        for row, text in zip(table, mail.row_texts(table), strict=True)
    }
    for row in rows:
        row |= {"mail": texts[row["test"]]} if row["test"] in texts else {}
    layout = message._asdict() | {
        "width": mail.WIDTH,
        "verbose": view.verbose,
        "rows": mail.column_widths(message.rows),
        "unstable": mail.column_widths(message.unstable),
    }
    tests = {row["test"] for row in rows}
    plain = (row for row in rows if lists_all or "mail" in row)
    word = mood.capitalize()
    stop = ":" if verdict.startswith(f"{word}: ") else "."
    return render_page(
        "report.html",
        _SCRIPTS,
        {"report": _report_id(runs, rows), "rows": rows, "games": data.games, "mail": layout},
        mood=mood,
        banner=f"{_SIGNS[mood]} {word}{stop}",
        verdict=_with_links(verdict.removeprefix(f"{word}: "), tests),
        caveats=_with_links(" ".join(caveats), tests),
        rows=sorted(plain, key=lambda row: row["rank"]),
        **content,
    )


def _report_id(runs: Iterable[Run], rows: Iterable[Json]) -> str:
    """What the reader's notes belong to: the same whenever these results are drawn."""
    made = [
        f"{run.started} {run.pair} {run.engine} {run.engine.name} {run.engine.source}"
        for run in runs
    ]
    answers = [
        [row["test"], *([side["outcome"], side.get("answer")] for side in row["sides"])]
        for row in rows
    ]
    return digest(*made, json.dumps(answers))


def _with_links(text: str, tests: Collection[str]) -> list[Phrase]:
    named = sorted((test for test in tests if test in text), key=len, reverse=True)
    names = "|".join(map(re.escape, named)) or "(?!)"
    parts = re.split(rf"(?<!\S)(?:({names})|`(regress \w+)`)(?=[.,:;]?(?:\s|$))", text)
    return [Phrase(part, _PHRASES[at % 3]) for at, part in enumerate(parts) if part]


def _news_first(grid: summary.Grid) -> summary.Grid:
    first = [grid.heading.index(name) for name in _FIRST_COLUMNS if name in grid.heading]
    order = [*dict.fromkeys((0, *first, *range(len(grid.heading))))]
    heading, *rows = ([line[at] for at in order] for line in (grid.heading, *grid.rows))
    return summary.Grid(heading, rows, grid.total and [grid.total[at] for at in order])


def _identity(run: Run) -> str:
    facts = [
        summary.describe_engine(run.engine),
        f"run {run.id}" if run.id else "",
        run.started[:10],
    ]
    revision = run.engine.revision
    subject = (
        [f"\u201c{revision.subject}\u201d"]
        if revision and revision.subject and not revision.modified
        else []
    )
    return one_line(" \u00b7 ".join(filter(None, [facts[0], *subject, *facts[1:]])))


def _by_category(results: Sequence[Result]) -> dict[str, list[Result]]:
    categories: dict[str, list[Result]] = {}
    for result in results:
        if result.category:
            categories.setdefault(result.category, []).append(result)
    return dict(sorted(categories.items()))


def render_page(template: str, scripts: Sequence[str], data: dict[str, Any], **content: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    # With no `<` in it, no text can end the element that holds it.
    embedded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return environment.get_template(template).render(
        data=Markup(embedded),
        style=Markup(_asset("report.css")),
        script=Markup("\n".join(map(_asset, scripts))),
        **content,
    )


def _asset(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")
