"""Reading SGF files as they are found in the wild, on sgfmill's tokeniser."""

import codecs
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from sgfmill import sgf_grammar

from .. import limits
from .points import (
    BLACK,
    LARGEST_SIZE,
    PASS,
    WHITE,
    Colour,
    Move,
    Point,
    coordinates,
    neighbours,
    point_at,
    point_of,
)
from .position import Position, PositionError

Node = list[tuple[str, str]]  # property and value, in the file's order

_USED = {"B", "W", "AB", "AW", "AE", "PL", "IL", "SZ", "KM", "HA", "RU", "GM"}
_PLAYERS = {"B": BLACK, "1": BLACK, "W": WHITE, "2": WHITE}
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# In these a character may end in the byte of `\` or `]`, which would derail the tokeniser.
_DOUBLE_BYTE = ("cp932", "gb18030", "big5")
_AMBIGUOUS_BYTE = re.compile(rb"[\x81-\xfe](?:\\\]|\](?!\s*(?:[;()\[]|[A-Z]+\s*\[)))")


@lru_cache(maxsize=64)
def load_position(content: bytes, stop: str = "") -> Position:
    """The position that `loadsgf FILE STOP` means: before move STOP, a number or a vertex."""
    nodes = _main_line(content)
    start = _empty_board(dict(reversed(nodes[0])))
    position = _walk(nodes, start, _stopping_place(stop, start.size))
    _ = position.stones  # a move on an occupied point is found here
    return position


def count_moves(content: bytes) -> int:
    return sum(name in (BLACK, WHITE) for node in _main_line(content) for name, _ in node)


def _stopping_place(stop: str, size: int) -> int | Point:
    if re.fullmatch(r"[+-]?[0-9]{0,18}", stop) and stop not in ("+", "-"):
        return int(stop or 0)
    if point := point_of(stop, size):
        return point
    raise PositionError(f"{stop} is neither a move number nor a vertex of the board")


def _walk(nodes: list[Node], start: Position, stop: int | Point) -> Position:
    size = start.size
    on_board = neighbours(size)
    setup: dict[Point, Colour] = {}
    moves: list[Move] = []
    banned: list[Point] = []
    player: Colour | None = None
    number = 0

    def so_far() -> Position:
        stones = tuple((colour, point) for point, colour in setup.items())
        return replace(start, setup=stones, moves=tuple(moves), player=player, banned=tuple(banned))

    for node in nodes:
        for name, value in node:
            if name in (BLACK, WHITE):
                number += 1
                if number == stop or value == stop:
                    player = name
                    return so_far()
                if number > limits.SGF_MOVES:
                    raise PositionError(f"more than the limit of {limits.SGF_MOVES} moves")
                moves.append((name, value if value in on_board else _pass(value, size, number)))
                player, banned = None, []
            elif name in ("AB", "AW", "AE"):
                if moves:  # stones placed in mid-game: the moves so far become set-up
                    before = so_far()
                    setup, moves, player = before.board().stones, [], before.to_move
                for point in _points(name, value, size):
                    if name == "AE":
                        setup.pop(point, None)
                    else:
                        setup[point] = name[1]
            elif name == "PL":
                player = _PLAYERS.get(value[:1].upper(), player)
            elif name == "IL" and value in on_board:
                banned.append(value)
    return so_far()


def _pass(value: str, size: int, number: int) -> Point:
    if value in ("", "pass") or (value == "tt" and size <= 19):
        return PASS
    raise PositionError(f"move {number}, [{value[:20]}], is not on the {size}x{size} board")


def _points(name: str, value: str, size: int) -> Iterator[Point]:
    """One point, or a compressed list: the rectangle between two corners."""
    if not value:
        return
    corners = value.split(":")
    if len(corners) > 2 or not all(corner in neighbours(size) for corner in corners):
        raise PositionError(f"{name}[{value[:20]}] is not on the {size}x{size} board")
    columns, rows = zip(*map(coordinates, corners), strict=True)
    for row in range(min(rows), max(rows) + 1):
        for column in range(min(columns), max(columns) + 1):
            yield point_at(column, row)


def _empty_board(root: dict[str, str]) -> Position:
    if root.get("GM", "1") not in ("1", ""):
        raise PositionError(f"GM[{root['GM'][:20]}] is another game than Go")
    sides = {side.strip() for side in (root.get("SZ") or "19").split(":")}
    side = sides.pop()
    if sides or not re.fullmatch(r"[0-9]{1,3}", side) or not 1 <= int(side) <= LARGEST_SIZE:
        raise PositionError(f"SZ[{root['SZ'][:20]}] is not a square board of up to {LARGEST_SIZE}")
    handicap = max(0, int(_leading_number(root.get("HA", ""))))
    komi = _leading_number(root["KM"]) if "KM" in root else 0.5 if handicap else 5.5
    rules = re.sub(r"[^A-Za-z0-9 _-]", "", root.get("RU", ""))[:40]
    return Position(int(side), komi, handicap=handicap, rules=rules)


def _leading_number(value: str) -> float:
    found = re.match(r"[+-]?(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)", value)
    number = float(found[0].replace(",", ".")) if found else 0.0
    return number if math.isfinite(number) else 0.0


@lru_cache(maxsize=16)
def _main_line(content: bytes) -> list[Node]:
    if content.startswith(_WIDE_MARKS):
        content = content.decode("utf-16", "replace").encode()
    if not content.strip():
        raise PositionError("the file is empty")
    if _AMBIGUOUS_BYTE.search(content):
        content = _as_utf8(content)
    return _nodes(content)


def _as_utf8(content: bytes) -> bytes:
    """CA is often missing or wrong, so take the reading that yields the most nodes."""
    readings = [content]
    for encoding in ("utf-8", *_DOUBLE_BYTE):
        try:
            readings.append(content.decode(encoding).encode())
        except UnicodeDecodeError:
            continue
        if encoding == "utf-8":
            return content

    def properties(reading: bytes) -> int:
        try:
            return sum(1 + len(node) for node in _nodes(reading))
        except PositionError:
            return 0

    return max(readings, key=properties)


def _nodes(content: bytes) -> list[Node]:
    """The first variation at every fork is the text before the first `)`."""
    tokens, end = sgf_grammar.tokenise(content)
    if not tokens:
        raise PositionError("no SGF game in it: nothing begins with `(;`")
    nodes: list[Node] = []
    name, depth = "", 0
    for kind, token in tokens:
        if kind == "V":
            if name in _USED:
                nodes[-1].append((name, token.decode("latin-1").strip()))
        elif kind == "I":
            name = token.decode()
        elif token == b";":
            nodes.append([])
            name = ""
        elif token == b")":
            return nodes
        elif (depth := depth + 1) > limits.SGF_NESTING:
            raise PositionError(f"variations nest deeper than the limit of {limits.SGF_NESTING}")
    # Only the closing parenthesis may be missing. Anything else would hide moves.
    if content[end:].strip(b" \t\r\n\0\x1a") or tokens[-1][0] == "I":
        line = len(content[: len(content) - len(content[end:].lstrip())].split(b"\n"))
        raise PositionError(f"broken or cut short at line {line}")
    return nodes
