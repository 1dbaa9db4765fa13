"""Changing the stars of a suite, and no other byte."""

from collections.abc import Mapping

from ..atomic import write_atomically
from ..errors import InputError
from ..textfile import read_text, shown
from .model import EXPECT_FAILURE, Expectation, Suite
from .parse import parse_suite
from .places import is_users_own


def check_editable(suite: Suite) -> None:
    if not is_users_own(suite.path):
        raise InputError(
            f"{shown(suite.path)} is installed or fetched, and is never edited. "
            "Copy it and its games into your project first."
        )


def set_stars(suite: Suite, starred: Mapping[str, bool]) -> None:
    """`starred` is by label. The file must still be as it was when the suite was read."""
    check_editable(suite)
    file = read_text(suite.path)
    if parse_suite(file, suite.path, suite.name) != suite:
        raise InputError(f"{shown(suite.path)} has just been changed; try again")
    lines = file.lines
    for test in suite.tests:
        wanted = starred.get(test.label, test.starred)
        if test.expectation and not test.ignored and wanted != test.starred:
            index = test.expectation.line - 1
            lines[index] = _restarred(lines[index], test.expectation, wanted)
    write_atomically(suite.path, file.encode("".join(lines)))


def _restarred(line: str, expectation: Expectation, starred: bool) -> str:
    pattern, rest = line[: expectation.end], line[expectation.end :]
    if starred:
        return pattern + ("" if expectation.closed else "]") + EXPECT_FAILURE + rest
    while rest.lstrip().startswith(EXPECT_FAILURE):
        rest = rest.replace(EXPECT_FAILURE, "", 1)
    return pattern + rest
