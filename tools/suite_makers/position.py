"""Positions: where they come from (a game or a diagram) and the geometry of their stones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from sgfmill import boards, common, sgf

Point = tuple[int, int]  # row from the bottom, column from the left, as in sgfmill
Move = tuple[str, Point]  # the colour is "b" or "w"

COLOUR_NAMES = {"b": "black", "w": "white"}
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))
KOMI = 6.5


def opponent(colour: str) -> str:
    return "w" if colour == "b" else "b"


def vertex(point: Point) -> str:
    return str(common.format_vertex(point))


def point_at(name: str) -> Point:
    row, column = common.move_from_vertex(name, 25)
    return row, column


def square_distance(point: Point, others: Iterable[Point]) -> int:
    """The squared distance from a point to the nearest of the others."""
    return min((point[0] - row) ** 2 + (point[1] - column) ** 2 for row, column in others)


@dataclass(frozen=True)
class Position:
    size: int
    setup: tuple[Move, ...] = ()
    moves: tuple[Move, ...] = ()

    @cached_property
    def stones(self) -> dict[Point, str]:
        board = boards.Board(self.size)
        for colour, point in self.setup + self.moves:
            board.play(*point, colour)
        return {point: colour for colour, point in board.list_occupied_points()}

    @property
    def to_move(self) -> str:
        return opponent(self.moves[-1][0]) if self.moves else "b"

    def before(self, number: int) -> "Position":
        """The position that `loadsgf FILE number` gives."""
        return replace(self, moves=self.moves[: number - 1])

    def after(self, colour: str, point: Point) -> "Position":
        return replace(self, moves=(*self.moves, (colour, point)))

    def points(self) -> list[Point]:
        return [(row, column) for row in range(self.size) for column in range(self.size)]

    def on_board(self, point: Point) -> bool:
        return 0 <= point[0] < self.size and 0 <= point[1] < self.size

    def neighbours(self, point: Point) -> Iterator[Point]:
        beside = ((point[0] + up, point[1] + right) for up, right in DIRECTIONS)
        return filter(self.on_board, beside)

    def string(self, stone: Point) -> frozenset[Point]:
        found, pending = {stone}, [stone]
        while pending:
            for point in self.neighbours(pending.pop()):
                if point not in found and self.stones.get(point) == self.stones[stone]:
                    found.add(point)
                    pending.append(point)
        return frozenset(found)

    def strings(self) -> list[frozenset[Point]]:
        return sorted({self.string(stone) for stone in self.stones}, key=min)

    def liberties(self, stones: Iterable[Point]) -> set[Point]:
        return {point for stone in stones for point in self.neighbours(stone)} - self.stones.keys()

    def empty_near(self, stones: Iterable[Point], reach: int) -> list[Point]:
        """The empty points within a squared distance of the stones."""
        near = list(stones)
        empty = (point for point in self.points() if point not in self.stones)
        return [point for point in empty if square_distance(point, near) <= reach]


def from_diagram(diagram: str, size: int, top_left: str) -> Position:
    """Set up a diagram (X black, O white) with its top left point on a vertex."""
    top, left = point_at(top_left)
    position = Position(
        size,
        setup=tuple(
            ("b" if mark == "X" else "w", (top - down, left + right))
            for down, row in enumerate(diagram.split())
            for right, mark in enumerate(row)
            if mark in "XO"
        ),
    )
    if not all(position.on_board(point) for _, point in position.setup):
        raise ValueError(f"the diagram at {top_left} does not fit the board:\n{diagram}")
    if len(position.stones) != len(position.setup):
        raise ValueError(f"the diagram has a string without liberties:\n{diagram}")
    return position


def to_sgf(position: Position) -> bytes:
    game = sgf.Sgf_game(position.size)
    root = game.get_root()
    root.set("KM", KOMI)
    root.set("RU", "Japanese")
    root.set_setup_stones(
        *([point for colour, point in position.setup if colour == side] for side in "bw")
    )
    for colour, point in position.moves:
        game.extend_main_sequence().set_move(colour, point)
    return bytes(game.serialise())


def read_game(path: Path) -> Position:
    """Read a game without set-up stones or passes, as `games` writes them."""
    game = sgf.Sgf_game.from_bytes(path.read_bytes())
    moves = tuple(node.get_move() for node in game.get_main_sequence()[1:])
    return Position(game.get_size(), moves=moves)
