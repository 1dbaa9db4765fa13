"""What the stones alone say about a group's surroundings, whatever the evaluation thinks of them.

The evaluation is circular here: the stones inside a group that seems dead seem safe, and so does
a friend whose only refuge is that group.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..board import Board
from ..evaluation.groups import Group
from ..points import EMPTY, SIDES, Marks, no_points, other

_LARGEST_SEALED: Final = 14  # empty points
_OWN_ROOM: Final = 5  # empty points
_TWO_EYES: Final = 4  # in halves

_SEEN: Final = Marks()


def sealed_region(board: Board, group: Group) -> vec[i64]:
    """All that the group can reach, with the hostile strings that breathe only there. It is
    nothing if that is large."""
    _SEEN.clear()
    region = _reached(board, group, _LARGEST_SEALED + 1)
    if _empty_count(board, region) > _LARGEST_SEALED:
        return no_points()
    for point in region[:]:
        for step in SIDES:
            stone = point + step
            is_new = board.colour[stone] == other(group.colour) and _SEEN.add(board.head(stone))
            if is_new and all(_SEEN.has(liberty) for liberty in board.liberties(stone)):
                for each in board.stones(stone):
                    region = append(region, each)
    return region


def stands_alone(board: Board, friend: Group, group: Group) -> bool:
    """Whether a friend has eyes or room, apart from the group and its liberties."""
    if friend.half_eyes[0] >= _TWO_EYES:
        return True
    _SEEN.clear()
    for stone in group.stones:
        _SEEN.add(stone)
        for step in SIDES:
            _SEEN.add(stone + step)
    return _empty_count(board, _reached(board, friend, _OWN_ROOM)) >= _OWN_ROOM


def _reached(board: Board, group: Group, enough: i64) -> vec[i64]:
    """Over its own colour and the empty points not yet seen, until it has enough of those."""
    reached = group.stones[:]
    for stone in reached:
        _SEEN.add(stone)
    done: i64 = 0
    while done < len(reached) and enough > 0:
        for step in SIDES:
            beside = reached[done] + step
            colour = board.colour[beside]
            if (colour == EMPTY or colour == group.colour) and _SEEN.add(beside):
                reached = append(reached, beside)
                enough -= int(colour == EMPTY)
        done += 1
    return reached


def _empty_count(board: Board, points: vec[i64]) -> i64:
    count: i64 = 0
    for point in points:
        count += int(board.colour[point] == EMPTY)
    return count
