"""Whether one string can be captured, by trying every move. It shares nothing with the engine."""

from functools import cache

WIDTH = 32
LARGEST_SACRIFICE = 7  # stones; whoever loses so many at once has lost his own side of the race


def can_capture(rows: list[str], prey: tuple[int, int], hunter_moves: bool, depth: int) -> bool:
    """Play stays in the first `depth` rows, and any empty row after them is a liberty for good.

    X is black, O white, and the prey is a row and a column. There must be no ko. A position is two
    numbers with a bit for each stone.
    """

    def bits(marks: str, lines: list[str]) -> int:
        return sum(
            1 << (down * WIDTH + right)
            for down, row in enumerate(lines)
            for right, mark in enumerate(row)
            if mark in marks
        )

    board, field = bits(".XO", rows), bits(".XO", rows[:depth])
    target, colour = 1 << (prey[0] * WIDTH + prey[1]), rows[prey[0]][prey[1]]
    line: set[tuple[int, int]] = set()

    def breathing(stones: int, enemy: int) -> int:
        found, grown = 0, board & ~stones & ~enemy
        while grown != found:
            found = grown
            grown |= stones & (found << 1 | found >> 1 | found << WIDTH | found >> WIDTH)
        return found & stones

    def moves(ours: int, theirs: int) -> list[tuple[int, int]]:
        found, empty = [], field & ~ours & ~theirs
        while empty:
            move = empty & -empty
            empty ^= move
            left = breathing(theirs, ours | move)
            if breathing(ours | move, left) & move:
                found.append((ours | move, left))
        return found

    @cache
    def hunter_wins(hunter: int, hunted: int) -> bool:
        if (hunter, hunted) in line:
            return False
        line.add((hunter, hunted))
        wins = any(prey_loses(left, ours) for ours, left in moves(hunter, hunted))
        line.remove((hunter, hunted))
        return wins

    def prey_loses(hunted: int, hunter: int) -> bool:
        if not hunted & target:
            return True
        return all(
            left.bit_count() > hunter.bit_count() - LARGEST_SACRIFICE and hunter_wins(left, ours)
            for ours, left in [(hunted, hunter), *moves(hunted, hunter)]
        )

    hunted, hunter = bits(colour, rows), bits("XO".replace(colour, ""), rows)
    return hunter_wins(hunter, hunted) if hunter_moves else prey_loses(hunted, hunter)
