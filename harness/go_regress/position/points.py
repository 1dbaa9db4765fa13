"""Points and colours. A point is its SGF coordinate, such as "dp"; the pass is ""."""

import re
from functools import cache

Point = str
Colour = str
Move = tuple[Colour, Point]

BLACK, WHITE = "B", "W"
PASS = ""
LARGEST_SIZE = 25
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
LETTERS = "abcdefghijklmnopqrstuvwxy"
COLOUR_NAMES = {BLACK: "black", WHITE: "white"}
VERTEX = re.compile(r"\b[A-HJ-Z][1-9][0-9]?\b", re.IGNORECASE | re.ASCII)


def opponent(colour: Colour) -> Colour:
    return WHITE if colour == BLACK else BLACK


def colour_named(word: str) -> Colour | None:
    return {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}.get(word.lower())


def point_at(column: int, row: int) -> Point:
    """Both count from 0, at the top left."""
    return LETTERS[column] + LETTERS[row]


def coordinates(point: Point) -> tuple[int, int]:
    return ord(point[0]) - ord("a"), ord(point[1]) - ord("a")


def vertex_of(point: Point, size: int) -> str:
    if point == PASS:
        return "pass"
    column, row = coordinates(point)
    return f"{COLUMNS[column]}{size - row}"


def point_of(vertex: str, size: int) -> Point | None:
    """None if the word is no vertex of this board."""
    return _points_by_vertex(size).get(vertex.lower())


def points_in(text: str, size: int) -> list[Point]:
    """The points of this board that a text names, in order, each once."""
    found = (point_of(vertex, size) for vertex in VERTEX.findall(text))
    return list(dict.fromkeys(point for point in found if point))


@cache
def _points_by_vertex(size: int) -> dict[str, Point]:
    return {vertex_of(point, size).lower(): point for point in (PASS, *neighbours(size))}


@cache
def neighbours(size: int) -> dict[Point, tuple[Point, ...]]:
    """Every point of the board, row by row, with the points beside it."""
    lines = range(size)
    return {
        point_at(column, row): tuple(
            point_at(x, y)
            for x, y in ((column, row - 1), (column - 1, row), (column + 1, row), (column, row + 1))
            if x in lines and y in lines
        )
        for row in lines
        for column in lines
    }
