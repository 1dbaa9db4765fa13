"""Groups and their ways out, by geometry alone: enough to pick positions, never to answer."""

from collections.abc import Iterable

from .position import Point, Position, opponent, square_distance

Group = frozenset[Point]
DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
JUMPS = ((2, 0), (-2, 0), (0, 2), (0, -2))
WALK_STEPS = 6
OUTSIDE = 9  # the squared distance at which a point no longer belongs to the group's own space


def _links(position: Position, stone: Point) -> Iterable[Point]:
    """The points a step, an uncut diagonal or an open one-point jump from a stone."""
    row, column = stone
    hostile = opponent(position.stones[stone])
    yield from position.neighbours(stone)
    for up, right in DIAGONALS:
        between = ((row + up, column), (row, column + right))
        if any(position.stones.get(point) != hostile for point in between):
            yield row + up, column + right
    for up, right in JUMPS:
        if (row + up // 2, column + right // 2) not in position.stones:
            yield row + up, column + right


def groups(position: Position) -> list[Group]:
    found: list[Group] = []
    for first in sorted(position.stones):
        if any(first in group for group in found):
            continue
        members, pending = {first}, [first]
        while pending:
            for point in _links(position, pending.pop()):
                if point not in members and position.stones.get(point) == position.stones[first]:
                    members.add(point)
                    pending.append(point)
        found.append(frozenset(members))
    return found


def ways_out(position: Position, group: Group) -> int:
    """Count the outside points that a short walk reaches without brushing a hostile stone."""
    colour = position.stones[min(group)]
    hostile = {point for point, owner in position.stones.items() if owner != colour}
    blocked = hostile | position.liberties(hostile)
    reached, front = set(group), set(group)
    for _ in range(WALK_STEPS):
        steps = {step for point in front for step in position.neighbours(point)}
        front = steps - blocked - reached
        reached |= front
    off_the_edge = range(2, position.size - 2)
    return sum(
        square_distance(point, group) >= OUTSIDE
        for point in reached
        if point[0] in off_the_edge and point[1] in off_the_edge
    )


def landmark(position: Position, group: Group) -> Point:
    """The stone that names a group: the lowest one of its largest string."""
    return max(sorted(group), key=lambda stone: len(position.string(stone)))
