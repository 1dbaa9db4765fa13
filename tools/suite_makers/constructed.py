"""Tests on constructed positions, read from diagrams/SUITE.toml.

Each table is one position: the board's `size`, a `picture`, the vertex of the picture's
`bottom_left` point, and `tests`. In a picture X is black and O white; A and B are marked black
stones, a and b marked white ones, and p and q marked empty points. A test is a command, in which
`{a}` stands for the vertex of a mark, the intended result, a category and a comment.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .answers import answer
from .gnugo import GnuGo
from .position import from_diagram, point_at, vertex
from .suite_file import Board, Case

DIAGRAMS = Path(__file__).with_name("diagrams")
UNMARKED = str.maketrans("ABabpq", "XXOO..")


@dataclass(frozen=True)
class Question:
    board: Board
    command: str
    intended: str
    category: str
    comment: str

    def expecting(self, pattern: str) -> Case:
        return Case(self.board, self.command, pattern, self.category, self.comment)


def marked_board(name: str, picture: str, size: int, corner: str) -> tuple[Board, dict[str, str]]:
    """The board of a picture whose bottom left point is `corner`, and each mark's vertex."""
    rows = picture.split()
    bottom, left = point_at(corner)
    top = bottom + len(rows) - 1
    marks = {
        mark: vertex((top - down, left + right))
        for down, row in enumerate(rows)
        for right, mark in enumerate(row)
        if ord(mark) in UNMARKED
    }
    return Board(name, from_diagram(picture.translate(UNMARKED), size, vertex((top, left)))), marks


def questions(suite: str) -> Iterator[Question]:
    for name, table in tomllib.loads((DIAGRAMS / f"{suite}.toml").read_text()).items():
        board, marks = marked_board(
            f"{suite}-{name}", table["picture"], table["size"], table["bottom_left"]
        )
        for command, intended, category, comment in table["tests"]:
            yield Question(board, command.format_map(marks), intended, category, comment)


def confirmed_cases(gnugo: GnuGo, suite: str) -> Iterator[Case]:
    """The suite's constructed tests. GNU Go must agree with each intended result."""
    for question in questions(suite):
        found = answer(gnugo, question.board.position, question.command)
        if found.result != question.intended:
            raise ValueError(
                f"{question.board.name}: `{question.command}` is meant to give "
                f"{question.intended}, but GNU Go answers {found.result}"
            )
        yield question.expecting(found.pattern)
