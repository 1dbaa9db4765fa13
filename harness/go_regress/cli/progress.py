"""What the user sees while engines work: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Self

from ..model.results import Result
from ..run.options import Listener
from ..words import one_line

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

_LOG_SECONDS = 30.0


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 100
    return Console(stderr=stderr, width=width, markup=False, highlight=False, emoji=False)


class Display(Listener):
    """With `results_on_stdout`, results are part of the report; otherwise they are progress."""

    def __init__(
        self,
        *,
        results_on_stdout: bool = False,
        verbose: bool = False,
        quiet_results: bool = False,
        unit: str = "answers",
        log_seconds: float = _LOG_SECONDS,
    ) -> None:
        self._quiet_results = quiet_results
        self._on_stdout = results_on_stdout
        self._verbose = verbose and results_on_stdout
        self._unit = unit
        self._log_seconds = log_seconds
        self._bar: Progress | None = None
        self._expected = self._done = 0
        self._logged = time.monotonic()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            from rich import progress

            self._bar = progress.Progress(
                progress.SpinnerColumn(),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TextColumn(self._unit),
                progress.TimeElapsedColumn(),
                progress.TextColumn("{task.description}", markup=False),
                console=console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._task = self._bar.add_task("", total=None)
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def say(self, message: str) -> None:
        console(stderr=True).print(one_line(message), style="dim", soft_wrap=True)

    def warn(self, message: str) -> None:
        console(stderr=True).print(f"warning: {one_line(message)}", style="yellow", soft_wrap=True)

    def expect(self, answers: int) -> None:
        self._expected += answers
        if self._bar:
            self._bar.update(self._task, total=self._expected)

    def advance(self, steps: int = 1) -> None:
        if not self._done:  # now, while the engine thinks, and not after its last answer
            import_module("..report.text", __package__)
        self._done += steps
        if self._bar:
            self._bar.update(self._task, completed=self._done)
        elif time.monotonic() - self._logged > self._log_seconds:
            self._logged = time.monotonic()
            self.say(self.progress)

    @property
    def progress(self) -> str:
        return f"{self._done:,}{f' of {self._expected:,}' * bool(self._expected)} {self._unit}"

    def remark(self, words: str) -> bool:
        """Put words beside the bar. Returns whether there is one."""
        if self._bar:
            self._bar.update(self._task, description=words)
        return self._bar is not None

    def reach(self, done: int, total: int) -> None:
        self.expect(max(total, done) - self._expected)
        self.advance(done - self._done)

    def result(self, result: Result) -> None:
        if (result.is_news or self._verbose) and not self._quiet_results:
            from ..report.answers import describe_result

            self._print(result.test, result.status, describe_result(result))

    def change(self, change: str, base: Result, patch: Result) -> None:
        from ..report.answers import answers

        self._print(patch.test, change, answers(base, patch))

    def _print(self, test: str, status: str, comment: str) -> None:
        from ..report.text import result_line

        # On a terminal only the bar's own console can print above it.
        on_stderr = not self._on_stdout or (self._bar is not None and sys.stdout.isatty())
        terminal, line = console(stderr=on_stderr), result_line(test, status, comment)
        if terminal.is_terminal:
            terminal.print(line, soft_wrap=True)
        else:  # many times faster
            print(line.plain, file=terminal.file, flush=True)
