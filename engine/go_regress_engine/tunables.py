"""Every number that shapes the engine's play. Change one with `--set name=value`.

The values given as `_FITTED` are in fitted.json, which tools/training writes from positions
model-labelled by KataGo. A number in place of `_FITTED` overrides the file. "Moving" and
"waiting" say whether it is the owner's turn.
"""

import math
from typing import Final

from mypy_extensions import i64

from .fitted import fill_in

_FITTED: Final = math.nan
_ON: Final = ("1", "on", "true", "yes")
_OFF: Final = ("0", "off", "false", "no")
_LARGEST: Final = 1_000_000


class Tunables:
    def __init__(self) -> None:
        # The four changes of the surround mail.
        self.surround_discarding = True  # drop enclosing stones that others make useless
        self.surround_edge_points = True  # the edge is a barrier under low stones
        self.surround_gaps = True  # wide gaps lower the status
        self.escape_correction = True  # the surround status cuts the escape route
        self.weak_escape_share = 0.5  # what is left of the route when weakly surrounded

        # Whole parts, to measure what each is worth.
        self.use_patterns = True  # off: they only name the candidates, which makes it go4pp
        self.use_evaluation = True
        self.use_overview = True
        self.use_surround = True
        self.use_escape = True
        self.use_life = True

        # Effort. Budgets are in nodes.
        self.candidates: i64 = 50
        self.shortlist: i64 = 10  # how many of them `builtin` evaluates
        self.finalists: i64 = 4  # how many of those it reads further
        self.reply_budget: i64 = 20  # for their replies, on 19x19; more on a smaller board
        self.reply_exploration = 6.0  # in points: how much a likely reply is tried for that alone
        self.string_budget: i64 = 150  # for the status of one string
        self.cut_budget: i64 = 150  # for one cutting stone; a ladder may cross the board
        self.read_long_links = True  # to empty points too; between stones they always are
        self.attack_budget: i64 = 10_000  # for `attack` and `defend`
        self.connection_budget: i64 = 2000  # for `connect` and `disconnect`
        self.life_budget: i64 = 60  # for `owl_attack` and the like, where the solver is unsure
        self.solver_budget: i64 = 8000  # for an enclosed group; halved if it is not hemmed in
        self.race_budget: i64 = 15_000  # for a closed race, where the count is unclear
        self.quick_life_budget: i64 = 16  # for each side of a fight, while choosing a move
        self.quick_fights: i64 = 2  # how many groups get that search
        self.safety_rounds: i64 = 3

        # Surround, in squared distances.
        self.always_enclosing: i64 = 8  # a stone this near is never discarded
        self.weak_gap: i64 = 27
        self.open_gap: i64 = 60

        # The cheap influence map.
        self.area_influence = 0.3  # the least that makes a point someone's area
        self.framework_influence = 1.5
        self.area_ratio = 2.0  # times the opponent's influence
        self.framework_ratio = 5.0

        # Connectivity (fitted): the chance of a link that is not certain.
        self.frail_link = _FITTED  # to a point where a stone would be captured
        self.open_jump = _FITTED  # open: a cut survives, but no hostile stone is near
        self.open_knight = _FITTED
        self.open_long_jump = _FITTED
        self.open_long_knight = _FITTED
        self.cuttable_diagonal = _FITTED  # cuttable: a cutting stone survives
        self.cuttable_jump = _FITTED
        self.cuttable_knight = _FITTED
        self.cuttable_long_jump = _FITTED
        self.cuttable_long_knight = _FITTED
        self.obstructed_diagonal = _FITTED  # obstructed: a hostile stone is in the way already
        self.obstructed_knight = _FITTED
        self.obstructed_long_knight = _FITTED

        # Eyes (fitted): how much each thing threatens an eye, from 0 to 1.
        self.critical_presence_moving = _FITTED  # of a string that could be captured
        self.critical_presence_waiting = _FITTED
        self.full_presence = _FITTED  # the safety from which a stone intrudes in full
        self.intrusion_moving = _FITTED
        self.intrusion_waiting = _FITTED
        self.side_intrusion_moving = _FITTED
        self.side_intrusion_waiting = _FITTED
        self.unguarded_side = _FITTED
        self.false_eye = _FITTED
        self.half_eye_moving = _FITTED
        self.half_eye_waiting = _FITTED

        # Safety (fitted): terms of the log-odds that a group lives.
        self.safety_bias = _FITTED
        self.moving_bonus = _FITTED
        self.first_round_bonus = _FITTED
        self.one_eye_worth = _FITTED
        self.eye_and_a_half_moving = _FITTED
        self.eye_and_a_half_waiting = _FITTED
        self.two_eyes_worth = _FITTED
        self.spare_eye_worth = _FITTED
        self.strict_pass_weight = _FITTED  # how much more each pass counts than the one before
        self.sealed_in_moving = _FITTED  # no escape route, and no hope of two eyes
        self.sealed_in_waiting = _FITTED
        self.eye_space_worth = _FITTED  # by the square root of its size
        self.room_worth = _FITTED  # by the square root of the points that it reaches best
        self.escape_worth = _FITTED
        self.half_escape = _FITTED  # the escape route that earns half of that
        self.liberty_worth = _FITTED  # by the logarithm
        self.size_worth = _FITTED  # by the logarithm
        self.support_moving = _FITTED  # a link to a safe friend
        self.support_waiting = _FITTED
        self.second_support = _FITTED
        self.prey_worth = _FITTED  # a weak hostile neighbour
        self.race_worth = _FITTED  # more liberties than that neighbour
        self.race_steepness = _FITTED
        self.race_eye = _FITTED  # in liberties, for each half of an eye against none
        self.prey_doubt = _FITTED  # the power of its lack of safety
        self.half_prey = _FITTED  # the size of neighbour that earns half of all this
        self.capture_worth = _FITTED  # a hostile neighbour that can be captured at once
        self.critical_moving = _FITTED
        self.critical_waiting = _FITTED
        self.dead_safety = _FITTED

        # Radiation and territory (fitted).
        self.solid_radiation = _FITTED
        self.diagonal_radiation = _FITTED
        self.jump_radiation = _FITTED
        self.knight_radiation = _FITTED
        self.long_jump_radiation = _FITTED
        self.long_knight_radiation = _FITTED
        self.downward_radiation = _FITTED  # towards the edge
        self.moving_radiation = _FITTED
        self.lost_radiation = 1.0  # the share of a stone's lack of safety that the opponent gets
        self.spread = _FITTED  # from each empty neighbour, in each round of spreading
        self.resistance_edge = _FITTED  # the radiation that makes a point half sure
        self.resistance_second = _FITTED
        self.resistance_third = _FITTED
        self.resistance_centre = _FITTED
        self.contest = _FITTED  # how much the weaker side's radiation spoils a point
        self.boldness = _FITTED

        # Worths (fitted).
        self.count_share = _FITTED  # how much of a change in the count is believed

        # The final choice (fitted), of `builtin`.
        self.move_bias = _FITTED  # against a pass
        self.pattern_weight = _FITTED
        self.overview_weight = _FITTED
        self.gain_weight = _FITTED
        self.half_gain = _FITTED  # the gain, in points, that earns half of that weight
        self.rescue_weight = _FITTED  # a move that the life and death search found
        self.chance_weight = _FITTED  # the chance of winning, from the score and komi
        self.reply_weight = _FITTED  # the lead after the likely replies
        self.settling_weight = _FITTED  # the evaluation once an enclosed group is solved

        # Life and death.
        self.largest_pocket: i64 = 32  # in empty points; a larger one is not solved
        self.enclosed_route: i64 = 5  # the most escape route that an enclosed group may have
        self.exploration = 1.2
        self.first_try_penalty = 0.1
        self.prior_sharpness = 0.7
        self.decisiveness = 3.0
        self.alive_above = 0.55
        self.race_won_above = 0.7

        fill_in(self)


# The players, as the settings that make them.
STYLES: Final[dict[str, list[str]]] = {"builtin": [], "go4pp": ["use_patterns=off"]}


# Names that are still accepted, and why each no longer does anything.
_RETIRED: Final = {"open_diagonal": "a diagonal with no hostile stone near is certain"}


def names() -> list[str]:
    return [name for name in dir(Tunables()) if not name.startswith("_")]


def assign(tunables: Tunables, setting: str) -> str | None:
    """Apply `name=value`, or raise ValueError. Return a warning if the name has no effect."""
    name, equals, text = [part.strip() for part in setting.partition("=")]
    if not equals:
        raise ValueError(f"{setting!r} is not of the form name=value")
    if name in _RETIRED:
        _number(name, text)
        return f"{name} has no effect any more: {_RETIRED[name]}"
    if name not in names():
        raise ValueError(f"there is no tunable {name!r}; --list-tunables names them all")
    current = getattr(tunables, name)
    if isinstance(current, bool):
        if text.lower() not in _ON + _OFF:
            raise ValueError(f"{name} is a switch: give on or off, not {text!r}")
        setattr(tunables, name, text.lower() in _ON)
    elif isinstance(current, int):
        if not (text.isascii() and text.isdigit() and 0 < int(text) <= 100 * _LARGEST):
            raise ValueError(
                f"{name} takes a whole number from 1 to {100 * _LARGEST}, not {text!r}"
            )
        setattr(tunables, name, int(text))
    else:
        setattr(tunables, name, _number(name, text))
    return None


def _number(name: str, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) <= _LARGEST:
        raise ValueError(f"{name} takes a number from -{_LARGEST} to {_LARGEST}, not {text!r}")
    return number
