"""Reports for the terminal. All text goes in as rich's Text, so none of it is read as markup."""

import io
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ..model.breakage import Breakage
from ..model.results import Result, Run, by_suite
from ..words import duration, one_line
from . import summary
from .answers import as_note, noted_result
from .caveats import UNSTABLE_HINT, caveats
from .comment import describe_unstable
from .formats import View
from .summary import Grid
from .verdict import mood, verdict

STYLES = {"PASS": "bold green", "FAIL": "bold red", "ERROR": "bold magenta"}
_MOOD_STYLES = {"clean": "bold green", "broken": "bold red"}
_MOOD_STYLES |= dict.fromkeys(("inconclusive", "forgiven"), "bold yellow")
_NAME_WIDTH = 30  # at 80 columns, this leaves a comment the room that it is fitted to
_FILE_WIDTH = 100
_SUITES_ALWAYS_LISTED = 12


def result_line(test: str, status: str, comment: str) -> Text:
    return Text.assemble(
        f"{one_line(test):<15} ", (f"{status:<5}", STYLES.get(status, "")), " ", comment
    )


def run_parts(run: Run, view: View, *, with_results: bool = True) -> Iterator[RenderableType]:
    shown = [result for result in run.results if view.verbose or _is_notable(result)]
    if shown:
        if with_results:
            yield rows_table((one_line(r.test), r.status, noted_result(r)) for r in shown)
        else:
            notes = ((one_line(r.test), note) for r in shown for note in r.notes)
            yield from (result_line(test, "note", as_note(note)) for test, note in notes)
        yield Text()
    yield grid_table(summary.suite_grid(run))
    yield Text()
    yield Text(f"Engine: {summary.describe_engine(run.engine)}", "dim")
    if files := suite_files(run):
        yield Text(f"Suites: {files}", "dim")
    yield Text(summary.run_cost(run) + (f" This is run {run.id}." if run.id else ""), "dim")
    yield from (Text(caveat, "yellow") for caveat in summary.run_caveats(run))
    yield Text(summary.run_headline(run), _MOOD_STYLES[run.conclusion])


def _is_notable(result: Result) -> bool:
    rate = result.trials.overall if result.trials else None
    return result.is_news or bool(result.notes) or bool(rate and 0 < rate.passes < rate.of)


def suite_files(run: Run) -> str:
    """Says which files the names stood for."""
    files = [results[0].question.file for results in by_suite(run.results).values()]
    folders = dict.fromkeys(file.rpartition("/")[0] or "." for file in files)
    return one_line(", ".join(files if len(files) <= 3 else (f"{name}/*.tst" for name in folders)))


def breakage_parts(breakage: Breakage, view: View) -> Iterator[RenderableType]:
    for name, run in (("Base: ", breakage.base), ("Patch:", breakage.patch)):
        number = f" - run {run.id}" if run.id else ""
        yield Text(f"{name} {summary.describe_engine(run.engine)}{number}", "dim")
    if rows := summary.commented(breakage, verbose=view.verbose):
        yield from (Text(), rows_table(rows))
    if breakage.unstable:
        yield from (Text(), Text(UNSTABLE_HINT, "yellow"))
        yield rows_table(
            (one_line(r.test), "unstable", describe_unstable(r, verbose=view.verbose))
            for r in breakage.unstable
        )
    many = len(breakage.suites) > _SUITES_ALWAYS_LISTED and not view.verbose
    yield from (
        Text(),
        grid_table(summary.breakage_grid("suite", breakage.suites, changed_only=many)),
    )
    yield Text()
    yield from (Text(one_line(caveat)) for caveat in caveats(breakage))
    yield Text(one_line(verdict(breakage)), _MOOD_STYLES[mood(breakage)])


def slowest_table(run: Run, count: int) -> Table:
    slowest = sorted(run.results, key=lambda result: -result.seconds)[:count]
    return rows_table(
        (one_line(r.test), duration(r.seconds), one_line(r.question.command)) for r in slowest
    )


def rows_table(rows: Iterable[tuple[str, str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold", max_width=_NAME_WIDTH)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for test, status, comment in rows:
        table.add_row(Text(test), Text(status, STYLES.get(status, "")), Text(comment))
    return table


def grid_table(grid: Grid, *, left: int = 1) -> Table:
    """The first `left` columns hold words, and the others figures."""
    table = Table(
        box=box.SIMPLE,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        show_footer=bool(grid.total),
    )
    for index, name in enumerate(grid.heading):
        footer = Text(grid.total[index] if grid.total else "")
        table.add_column(
            Text(name), footer, justify="left" if index < left else "right", overflow="fold"
        )
    for row in grid.rows:
        styles = (
            "" if cell == "-" else STYLES.get(name, "")
            for name, cell in zip(grid.heading, row, strict=True)
        )
        table.add_row(*(Text(cell, style) for cell, style in zip(row, styles, strict=True)))
    return table


def plain(parts: Iterable[RenderableType]) -> str:
    file = io.StringIO()
    console = Console(file=file, width=_FILE_WIDTH, color_system=None, force_terminal=False)
    for part in parts:
        console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in file.getvalue().splitlines())


def render_run(run: Run, view: View) -> str:
    return plain(run_parts(run, view))


def render_breakage(breakage: Breakage, view: View) -> str:
    return plain(breakage_parts(breakage, view))
