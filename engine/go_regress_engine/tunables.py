"""Every number that shapes the engine's play. Change one with `--set name=value`.

The values under a heading marked (fitted) are written by tools/training, from positions
model-labelled by KataGo. "Moving" and "waiting" say whether it is the owner's turn.
"""

import math
from typing import Final

from mypy_extensions import i64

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

        # Whole parts, to measure what each is worth.
        self.use_patterns = True  # off: they still name the candidates, but do not rank them
        self.use_evaluation = True
        self.use_surround = True
        self.use_escape = True
        self.use_life = True

        # Effort. Budgets are in nodes.
        self.candidates: i64 = 50
        self.string_budget: i64 = 150  # for the status of one string
        self.cut_budget: i64 = 150  # for one cutting stone; a ladder may cross the board
        self.read_long_links = True  # to empty points too; between stones they always are
        self.attack_budget: i64 = 100_000  # for `attack` and `defend`
        self.connection_budget: i64 = 6000  # for `connect` and `disconnect`
        self.life_budget: i64 = 250  # for `owl_attack` and the like
        self.solver_budget: i64 = 400_000  # for an enclosed group, before that search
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
        self.frail_link = 0.702  # to a point where a stone would be captured
        self.open_diagonal = 0.913  # open: no hostile stone is near
        self.open_jump = 0.897
        self.open_knight = 0.761
        self.open_long_jump = 0.557
        self.open_long_knight = 0.574
        self.cuttable_diagonal = 0.84  # cuttable: a cutting stone survives
        self.cuttable_jump = 0.774
        self.cuttable_knight = 0.664
        self.cuttable_long_jump = 0.583
        self.cuttable_long_knight = 0.487
        self.obstructed_diagonal = 0.786  # obstructed: a hostile stone is in the way already
        self.obstructed_knight = 0.414
        self.obstructed_long_knight = 0.248

        # Eyes (fitted): how much each thing threatens an eye, from 0 to 1.
        self.critical_presence_moving = 0.643  # of a string that could be captured
        self.critical_presence_waiting = 0.767
        self.full_presence = 0.695  # the safety from which a stone intrudes in full
        self.intrusion_moving = 1.161
        self.intrusion_waiting = 0.956
        self.side_intrusion_moving = 0.893
        self.side_intrusion_waiting = 0.8
        self.unguarded_side = 0.8
        self.false_eye = 0.9
        self.half_eye_moving = 0.35
        self.half_eye_waiting = 0.7

        # Safety (fitted): terms of the log-odds that a group lives.
        self.safety_bias = -1.809
        self.moving_bonus = 0.323
        self.first_round_bonus = 0.531
        self.one_eye_worth = 0.263
        self.eye_and_a_half_moving = 0.86
        self.eye_and_a_half_waiting = 1.133
        self.two_eyes_worth = 2.951
        self.spare_eye_worth = 4.654
        self.strict_pass_weight = 0.043  # how much more each pass counts than the one before
        self.sealed_in_moving = -0.464  # no escape route, and no hope of two eyes
        self.sealed_in_waiting = -0.403
        self.eye_space_worth = -0.093  # by the square root of its size
        self.room_worth = 0.117  # by the square root of the points that it reaches best
        self.escape_worth = 1.375
        self.half_escape = 18.111  # the escape route that earns half of that
        self.weak_escape_share = 0.891  # what is left of the route when weakly surrounded
        self.liberty_worth = 0.349  # by the logarithm
        self.size_worth = 0.035  # by the logarithm
        self.support_moving = 1.269  # a link to a safe friend
        self.support_waiting = 1.363
        self.second_support = -0.054
        self.prey_worth = 0.679  # a weak hostile neighbour
        self.race_worth = 1.45  # more liberties than that neighbour
        self.race_steepness = 0.766
        self.race_eye = -0.345  # in liberties, for each half of an eye against none
        self.prey_doubt = 0.607  # the power of its lack of safety
        self.half_prey = 1.083  # the size of neighbour that earns half of all this
        self.capture_worth = 0.444  # a hostile neighbour that can be captured at once
        self.critical_moving = -0.06
        self.critical_waiting = -0.144
        self.dead_safety = 0.066

        # Radiation and territory (fitted).
        self.solid_radiation = 2.613
        self.diagonal_radiation = 0.098
        self.jump_radiation = 0.028
        self.knight_radiation = 0.821
        self.long_jump_radiation = 0.418
        self.long_knight_radiation = 0.912
        self.downward_radiation = 1.123  # towards the edge
        self.moving_radiation = 0.983
        self.lost_radiation = 1.125  # what a stone's lack of safety gives the opponent
        self.spread = 0.291  # from each empty neighbour, in each round of spreading
        self.resistance_edge = 1.785  # the radiation that makes a point half sure
        self.resistance_second = 3.376
        self.resistance_third = 5.068
        self.resistance_centre = 6.312
        self.contest = 2.497  # how much the weaker side's radiation spoils a point
        self.boldness = 1.486

        # The final choice (fitted).
        self.move_bias = -0.556  # against a pass
        self.pattern_weight = 1.119
        self.gain_weight = 1.498
        self.half_gain = 35.637  # the gain, in points, that earns half of that weight
        self.rescue_weight = 0.551  # a move that the life and death search found

        # Life and death.
        self.largest_pocket: i64 = 26  # in empty points; a larger one is not solved
        self.enclosed_route: i64 = 5  # the most escape route that an enclosed group may have
        self.exploration = 1.2
        self.first_try_penalty = 0.1
        self.prior_sharpness = 0.7
        self.decisiveness = 3.0
        self.alive_above = 0.55
        self.race_won_above = 0.7


def names() -> list[str]:
    return [name for name in dir(Tunables()) if not name.startswith("_")]


def assign(tunables: Tunables, setting: str) -> None:
    """Apply `name=value`, or raise ValueError."""
    name, equals, text = [part.strip() for part in setting.partition("=")]
    if not equals:
        raise ValueError(f"{setting!r} is not of the form name=value")
    if name not in names():
        raise ValueError(f"there is no tunable {name!r}; --list-tunables names them all")
    current = getattr(tunables, name)
    if isinstance(current, bool):
        if text.lower() not in _ON + _OFF:
            raise ValueError(f"{name} is a switch: give on or off, not {text!r}")
        setattr(tunables, name, text.lower() in _ON)
    elif isinstance(current, int):
        if not (text.isascii() and text.isdigit() and 0 < int(text) <= 100 * _LARGEST):
            raise ValueError(f"{name} takes a whole number above 0, not {text!r}")
        setattr(tunables, name, int(text))
    else:
        setattr(tunables, name, _number(name, text))


def _number(name: str, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) <= _LARGEST:
        raise ValueError(f"{name} takes a number, not {text!r}")
    return number
