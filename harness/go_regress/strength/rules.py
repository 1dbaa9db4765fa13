"""The rule sets, and the board on which the harness keeps a game."""

from dataclasses import replace
from typing import Literal, NamedTuple

from ..digest import digest
from ..gtp.connection import Connection
from ..model.match import Rules
from ..position.board import Board
from ..position.points import PASS, Colour, Point, opponent, vertex_of
from ..position.position import Position
from ..position.symmetry import ORIENTATIONS, turn_position


class RuleSet(NamedTuple):
    sgf: str  # its name in RU
    ko: Literal["simple", "positional", "situational"]
    counts_area: bool
    allows_suicide: bool
    free_stones: int | None  # White gets a point for each handicap stone beyond these, if any
    katago: str
    kgs: str  # for `kgs-rules`; KGS has no Tromp-Taylor rules, but an engine may know the name


RULE_SETS: dict[Rules, RuleSet] = {
    "chinese": RuleSet("Chinese", "positional", True, False, 0, "chinese-ogs", "chinese"),
    "japanese": RuleSet("Japanese", "simple", False, False, None, "japanese", "japanese"),
    "aga": RuleSet("AGA", "situational", True, False, 1, "aga", "aga"),
    "new-zealand": RuleSet("NZ", "situational", True, True, None, "new-zealand", "new_zealand"),
    "tromp-taylor": RuleSet(
        "Tromp-Taylor", "positional", True, True, None, "tromp-taylor", "tromp-taylor"
    ),
}


def rules_of(position: Position) -> Rules:
    """The rules that a game's RU names, and Chinese ones if it names none that we know."""
    named = position.rules.lower().replace("korean", "japanese")
    known = (name for name, own in RULE_SETS.items() if named.startswith((name, own.sgf.lower())))
    return next(known, "chinese")


def usual_komi(rules: Rules, handicap: int) -> float:
    return 0.5 if handicap > 1 else 7.5 if RULE_SETS[rules].counts_area else 6.5


def announce(connection: Connection, rules: Rules) -> None:
    """GTP has no command for the rules, but two extensions do."""
    own = RULE_SETS[rules]
    if connection.attempt("kata-set-rules", own.katago) is None:
        connection.attempt("kgs-rules", own.kgs)


def gnugo_arguments(rules: Rules) -> list[str]:
    """GNU Go learns the rules only from its command line."""
    own = RULE_SETS[rules]
    return [
        "--chinese-rules" if own.counts_area else "--japanese-rules",
        "--simple-ko" if own.ko == "simple" else f"--{own.ko}-superko",
        "--allow-suicide" if own.allows_suicide else "--forbid-suicide",
    ]


def fingerprint(position: Position) -> str:
    """The same for the same stones and moves, however the board is turned."""
    turned = (turn_position(position, way) for way in ORIENTATIONS)
    first = min((sorted(own.setup), own.moves) for own in turned)
    return digest(repr((position.size, position.komi, first)))[:16]


class GameBoard:
    """Takes only legal moves. Those of the opening are taken as they are."""

    def __init__(self, opening: Position, rules: Rules) -> None:
        self._opening = opening
        self._rules = RULE_SETS[rules]
        self._board = Board(opening.size, opening.setup)
        self.moves = list(opening.moves)
        self.to_move = opening.to_move
        # Each arrangement so far, with who was then to move.
        self._past = [(self._arrangement(), self.moves[0][0] if self.moves else self.to_move)]
        for colour, point in opening.moves:
            if point != PASS:
                self._board.play(colour, point)
            self._past.append((self._arrangement(), opponent(colour)))
        self._seen = set(self._past)

    @property
    def position(self) -> Position:
        if len(self.moves) == len(self._opening.moves):
            return self._opening
        return replace(self._opening, moves=tuple(self.moves), player=None, banned=())

    def play(self, point: Point) -> str:
        """Play for the side to move. Returns why the move is illegal, if it is, and plays none."""
        colour = self.to_move
        if point != PASS and (objection := self._place(colour, point)):
            return f"{vertex_of(point, self._opening.size)} {objection}"
        self.moves.append((colour, point))
        self.to_move = opponent(colour)
        self._past.append((self._arrangement(), self.to_move))
        self._seen.add(self._past[-1])
        return ""

    def _place(self, colour: Colour, point: Point) -> str:
        if point in self._board.stones:
            return "is occupied"
        before = dict(self._board.stones)
        if objection := self._objection(colour, point, self._board.play(colour, point)):
            self._board.stones = before
        return objection

    def _objection(self, colour: Colour, point: Point, removed: list[Point]) -> str:
        if point in removed and not (self._rules.allows_suicide and len(removed) > 1):
            return "is suicide"
        now, ko = self._arrangement(), self._rules.ko
        if len(self._past) > 1 and now == self._past[-2][0]:
            return "retakes a ko at once"
        turns = {"simple": (), "situational": (opponent(colour),)}.get(
            ko, (colour, opponent(colour))
        )
        if any((now, turn) in self._seen for turn in turns):
            return f"repeats an earlier position ({ko} superko)"
        return ""

    def _arrangement(self) -> frozenset[tuple[Point, Colour]]:
        return frozenset(self._board.stones.items())
