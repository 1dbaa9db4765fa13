"""Stones and captures. sgfmill's board does the same, but too slowly for thousands of games."""

from collections.abc import Iterable

from .points import Colour, Move, Point, neighbours


class Board:
    def __init__(self, size: int, stones: Iterable[Move] = ()) -> None:
        self.stones: dict[Point, Colour] = {point: colour for colour, point in stones}
        self._beside = neighbours(size)

    def play(self, colour: Colour, point: Point) -> list[Point]:
        """Play on an empty point, and return the stones removed. Suicide is allowed, as in SGF."""
        stones = self.stones
        stones[point] = colour
        removed: list[Point] = []
        breathes = False
        for beside in self._beside[point]:
            there = stones.get(beside)
            if there is None:
                breathes = True
            elif there != colour and (captured := self.smothered(beside)):
                removed += self._remove(captured)
        if not breathes and not removed:
            return self._remove(self.smothered(point))
        return removed

    def smothered(self, stone: Point) -> list[Point]:
        """The string of a stone if it has no liberty, and otherwise nothing."""
        stones, colour = self.stones, self.stones[stone]
        string = [stone]
        for member in string:
            for beside in self._beside[member]:
                there = stones.get(beside)
                if there is None:
                    return []
                if there == colour and beside not in string:
                    string.append(beside)
        return string

    def string(self, stone: Point) -> list[Point]:
        string = [stone]
        for member in string:
            string += [
                beside
                for beside in self._beside[member]
                if self.stones.get(beside) == self.stones[stone] and beside not in string
            ]
        return string

    def _remove(self, string: list[Point]) -> list[Point]:
        for stone in string:
            del self.stones[stone]
        return string
