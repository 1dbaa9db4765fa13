"""The breakage mail, laid out as on GNU Go's mailing list."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import default
from typing import NamedTuple

from ..model.breakage import Breakage
from ..model.results import Commit, Run
from ..words import one_line, printable
from . import summary
from .caveats import UNSTABLE_HINT, caveats
from .comment import describe_unstable
from .formats import View
from .verdict import headline, verdict

WIDTH = 72
_NAME_WIDTH, _LONGEST_ALIGNED_NAME = 14, 22
_LONGEST_ALIGNED_CHANGE = 5
_FILES_LISTED = 20

Rows = Sequence[tuple[str, str, str]]  # test, change and comment


class Mail(NamedTuple):
    """In parts, so that the page can put its reader's notes into the rows."""

    opening: str  # with the header
    rows: Rows
    middle: str
    unstable: Rows
    ending: str

    def __str__(self) -> str:
        parts = self.opening, aligned(self.rows), self.middle, aligned(self.unstable), self.ending
        return "\n\n".join(filter(None, parts)) + "\n"


def render_breakage(breakage: Breakage, view: View) -> str:
    return str(breakage_mail(breakage, view))


def render_run(run: Run, view: View) -> str:
    return str(run_mail(run, view))


def breakage_mail(breakage: Breakage, view: View) -> Mail:
    patch = breakage.patch
    authors = ", ".join(dict.fromkeys(one_line(c.author) for c in patch.commits if c.author))
    sides = (("Base:  ", breakage.base), ("Patch: ", patch))
    opening = [
        authors and wrapped(f"[{authors}]"),
        *description(patch.commits),
        change_list(patch.commits, patch.changed_files),
        "\n".join(wrapped(summary.describe_engine(run.engine), name) for name, run in sides),
        f"Regressions breakage : {headline(breakage)}",
    ]
    unstable = [
        (one_line(row.test), "", describe_unstable(row, verbose=view.verbose))
        for row in breakage.unstable
    ]
    ending = wrapped(" ".join(caveats(breakage))), wrapped(verdict(breakage))
    return Mail(
        as_message(summary.title(breakage), patch, opening).removesuffix("\n"),
        summary.commented(breakage, verbose=view.verbose),
        wrapped(UNSTABLE_HINT) if unstable else "",
        unstable,
        "\n\n".join(filter(None, ending)),
    )


def run_mail(run: Run, view: View) -> Mail:
    subject = f"Regressions of {summary.describe_engine(run.engine)}"
    opening = as_message(subject, run, [wrapped(f"Regressions : {summary.run_headline(run)}")])
    rows = summary.commented_results(run, verbose=view.verbose)
    ending = wrapped(" ".join((*summary.run_caveats(run), summary.run_cost(run))))
    return Mail(opening.removesuffix("\n"), rows, "", (), ending)


def aligned(rows: Rows) -> str:
    return "\n".join(row_texts(rows))


def column_widths(rows: Rows) -> tuple[int, int]:
    """Of the names and of the changes."""
    names = [len(test) for test, _, _ in rows if len(test) <= _LONGEST_ALIGNED_NAME]
    change = max((len(change) for _, change, _ in rows), default=_LONGEST_ALIGNED_CHANGE)
    return max([_NAME_WIDTH, *names]), min(change, _LONGEST_ALIGNED_CHANGE)


def row_texts(rows: Rows) -> Iterator[str]:
    """A row whose name or change overflows its column starts its comment on the next line."""
    name_width, change_width = column_widths(rows)
    indent = " " * (name_width + change_width + 4)
    for test, change, comment in rows:
        opening = f"{test:<{name_width}}  {change:<{change_width}}  "
        if len(opening) == len(indent) and comment:
            yield wrapped(comment, opening)
        else:
            yield "\n".join(filter(None, (opening.rstrip(), wrapped(comment, indent))))


def wrapped(text: str, opening: str = "") -> str:
    return textwrap.fill(
        one_line(text),
        WIDTH,
        initial_indent=opening,
        subsequent_indent=" " * len(opening),
        break_on_hyphens=False,
    )


def description(commits: Sequence[Commit]) -> Iterator[str]:
    """The messages keep their own lines, which may be diagrams; only long ones are folded."""
    for commit in commits:
        lines = printable(commit.body).expandtabs().split("\n")
        body = "\n".join(
            line if len(line) <= WIDTH else textwrap.fill(line, WIDTH) for line in lines
        )
        if body and len(commits) > 1:
            yield wrapped(f"{commit.subject}:")
        yield body


def change_list(commits: Sequence[Commit], changed_files: Sequence[str] = ()) -> str:
    """The commits that the subject and the description have not named, and the files."""
    files = list(changed_files[:_FILES_LISTED])
    if len(changed_files) > _FILES_LISTED:
        files.append(f"{len(changed_files) - _FILES_LISTED} more")
    changes = [commit.subject for commit in commits[1:] if not commit.body]
    changes += [f"changes in {', '.join(files)}"] if files else []
    return "\n".join(wrapped(change, "- ") for change in changes)


def as_message(subject: str, run: Run, paragraphs: Iterable[str]) -> str:
    """A whole message, which a mail program can open or send."""
    body = "\n\n".join(filter(None, paragraphs)) + "\n"
    message = EmailMessage(default.clone(max_line_length=WIDTH))
    # The library decodes what looks like an encoded word, even in text that it is given to encode.
    message["Subject"] = one_line(subject).replace("=?", "=\u200b?")
    message["From"] = Address("go-regress", "regress", "localhost")
    with suppress(ValueError):
        message["Date"] = datetime.fromisoformat(run.started) if run.started else datetime.now(UTC)
    message.set_content(body, cte="8bit")
    # The library folds before the first word if the subject then fits; readers keep that space.
    return message.as_bytes().decode().replace("Subject:\n ", "Subject: ", 1)
