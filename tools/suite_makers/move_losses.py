"""What each plausible move loses against the best, by ever longer searches of fewer moves."""

from .groups import Group
from .katago import KataGo
from .position import Point, Position

FIRST_VISITS = 400
LONG_VISITS = 1200
MOVE_VISITS = 400
# Visits a move, and the loss in points up to which the move goes on to the next round.
SIEVE = ((1, 8.0), (40, 5.0))
MAX_FINALISTS = 10
POLICY_MOVES = 12
REACH_FROM_GROUP = 10
REACH_FROM_BEST = 8


def lead_after(katago: KataGo, position: Position, move: Point, visits: int) -> float:
    """The lead of the side to move, once it has played the move."""
    return -katago.analyse(position.after(position.to_move, move), visits).lead


def plausible_moves(katago: KataGo, position: Position, group: Group) -> list[Point]:
    """Every legal move near the group or the best move, and KataGo's favourites elsewhere."""
    search = katago.analyse(position, LONG_VISITS)
    moves = {
        *position.empty_near(group, REACH_FROM_GROUP),
        *position.empty_near([search.best], REACH_FROM_BEST),
        *sorted(search.policy, key=search.policy.__getitem__)[-POLICY_MOVES:],
        *search.leads,
    }
    return sorted(moves & search.policy.keys())


def move_losses(katago: KataGo, position: Position, group: Group) -> dict[Point, float]:
    """Each finalist's loss in points; empty if so many moves are close that none stands out."""
    search = katago.analyse(position, LONG_VISITS)
    moves = plausible_moves(katago, position, group)
    favourites = list(search.leads)[:2]
    for visits, margin in SIEVE:
        # Searches of one length share a bias, so each is compared with its own kind.
        leads = {move: lead_after(katago, position, move, visits) for move in moves}
        floor = leads[search.best] - margin
        moves = [move for move in moves if leads[move] >= floor or move in favourites]
    if len(moves) > MAX_FINALISTS:
        return {}
    leads = {move: lead_after(katago, position, move, MOVE_VISITS) for move in moves}
    return {move: max(leads.values()) - lead for move, lead in leads.items()}
