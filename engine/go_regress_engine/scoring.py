"""The end of a game: which stones are dead, and whose each point is. Counting is by area."""

from .board import Board
from .game import Game
from .points import BLACK, EMPTY, SIDES, WHITE, connected, neighbours

STATUSES = ("alive", "dead", "seki", "black_territory", "white_territory", "dame")

_TERRITORIES = {BLACK: "black_territory", WHITE: "white_territory"}
_SEARCH_BUDGET = 150


def final_statuses(game: Game) -> dict[int, str]:
    board = game.board
    groups = game.life.settled(game.to_move, _SEARCH_BUDGET).groups
    statuses: dict[int, str] = {}
    for group in groups.all:
        is_in_seki = group.half_eyes[0] < 4 and _is_deadlocked(board, list(group.stones))
        status = "seki" if is_in_seki else "alive" if group.safety > 0.5 else "dead"
        statuses.update(dict.fromkeys(group.stones, status))
    standing = {stone for stone, status in statuses.items() if status != "dead"}
    for point in board.points:
        if point not in statuses:
            area, walls = _area_round(board, point, standing)
            status = _TERRITORIES[walls.pop()] if len(walls) == 1 else "dame"
            statuses.update({inside: status for inside in area if board.colour[inside] == EMPTY})
    return statuses


def area_lead(game: Game) -> int:
    """Black's stones and territory, less White's."""
    board, statuses = game.board, final_statuses(game)
    lead = 0
    for point, status in statuses.items():
        if status != "dame":
            is_black = status == "black_territory" or board.colour[point] == BLACK
            lead += 1 if is_black != (status == "dead") else -1
    return lead


def _area_round(board: Board, start: int, standing: set[int]) -> tuple[set[int], set[int]]:
    """What a point reaches without crossing a standing stone, and those stones' colours."""
    area = connected(start, set(board.points) - standing)
    return area, {board.colour[wall] for point in area for wall in neighbours(point) & standing}


def _is_deadlocked(board: Board, stones: list[int]) -> bool:
    """Whether the stones share a liberty that neither side can fill without atari, and have no
    liberty that the opponent can fill safely. Fewer than three stones can be given up."""
    colour = board.colour[stones[0]]
    opponent = BLACK + WHITE - colour
    liberties = {liberty for stone in stones for liberty in board.liberties(stone)}
    if any(board.liberties_after(liberty, opponent, 2) > 1 for liberty in liberties):
        return False
    shared = [point for point in liberties if board.count_beside(point, opponent)]
    return bool(shared) and all(
        board.liberties_after(point, colour, 2) == 1
        and not board.captures(point, colour)
        and not board.captures(point, opponent)
        and min(len(stones), _stones_beside(board, point, opponent)) >= 3
        for point in shared
    )


def _stones_beside(board: Board, point: int, colour: int) -> int:
    heads = {board.head(point + step) for step in SIDES if board.colour[point + step] == colour}
    return sum(board.stone_count(head) for head in heads)
