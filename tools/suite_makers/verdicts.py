"""Moments that KataGo's searches confirm: a few moves by the group, and nothing else, will do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from .games import generated_games
from .groups import landmark
from .katago import KataGo
from .moments import MIN_SWING, Moment, decides_way_out, moments
from .move_losses import FIRST_VISITS, LONG_VISITS, move_losses
from .position import COLOUR_NAMES, Point, Position, square_distance, vertex

TOLERANCE = 2.5  # points
MIN_LOSS_ELSEWHERE = 4.0
MAX_ACCEPTED = 5
LOCAL_REACH = 13
MAX_GAMES = 400
TRIES_A_GAME = 2
PASS_VISITS = 200

Shape = frozenset[tuple[int, int, bool]]


@dataclass(frozen=True)
class Verdict:
    moment: Moment
    best: Point
    accepted: frozenset[Point]
    threat: Point  # the opponent's move, if we pass
    stake: float  # what passing loses, in points

    def describe(self) -> str:
        position, group = self.moment.board.position, self.moment.group
        colour = COLOUR_NAMES[position.stones[min(group)]]
        name = f"{colour} group at {vertex(landmark(position, group))} ({len(group)} stones)"
        player = COLOUR_NAMES[position.to_move].capitalize()
        if self.moment.defending:
            threat = f"The {name} is about to be shut in by {vertex(self.threat)}."
            cure = f"{player} looks after it with {vertex(self.best)}"
        else:
            threat = f"The {name} is about to get out with {vertex(self.threat)}."
            cure = f"{player} seals it in with {vertex(self.best)}"
        return f"{threat} {cure}; passing loses about {self.stake:.0f} points."


def local_shape(position: Position, move: Point) -> Shape:
    """The stones round a move, the same for either colour and in all eight orientations."""
    near = [
        (point[0] - move[0], point[1] - move[1], colour == position.to_move)
        for point, colour in position.stones.items()
        if square_distance(point, [move]) <= 8
    ]
    views = (
        sorted(
            (up * a, right * b, own) if upright else (up * b, right * a, own) for a, b, own in near
        )
        for up, right, upright in product((1, -1), (1, -1), (True, False))
    )
    return frozenset(min(views))


def confirm(katago: KataGo, moment: Moment) -> Verdict | None:
    position, group = moment.board.position, moment.group
    first = katago.analyse(position, FIRST_VISITS)
    passed = katago.analyse_pass(position, PASS_VISITS)
    if not first.leads or not passed.leads or first.owns(group) + passed.owns(group) < MIN_SWING:
        return None
    if not decides_way_out(position, group, first.best, passed.best):
        return None
    search = katago.analyse(position, LONG_VISITS)
    if search.best != first.best:
        return None
    losses = move_losses(katago, position, group)
    accepted = frozenset(move for move, loss in losses.items() if loss <= TOLERANCE)
    if search.best not in accepted or len(accepted) > MAX_ACCEPTED:
        return None
    elsewhere = (move for move in losses if square_distance(move, group) > LOCAL_REACH)
    if any(losses[move] < MIN_LOSS_ELSEWHERE for move in elsewhere):
        return None
    return Verdict(moment, search.best, accepted, passed.best, search.lead + passed.lead)


def verdicts(katago: KataGo, work: Path, size: int) -> Iterator[Verdict]:
    """At most one verdict a game, each about another local shape."""
    seen: set[Shape] = set()
    for name, game in generated_games(katago, work, size, MAX_GAMES):
        for moment in moments(katago, name, game)[:TRIES_A_GAME]:
            if verdict := confirm(katago, moment):
                shape = local_shape(moment.board.position, verdict.best)
                if shape not in seen:
                    seen.add(shape)
                    yield verdict
                    break
