"""The answers are those of the textbooks' corner and side shapes."""

import pytest

from support.diagrams import Engine

L_GROUP = "...... ..XOO. ..XO.. .XXO.. .OOO.. .O...."
BENT_FOUR = "...XO. .XXXO. XXOOO. OOO... .O..O."
SEKI = ".OOO.XO XXXXXXO OOOOOOO ....... .O...O."


def status(diagram, stone, corner=None):
    """With no other search to fall back on."""
    return Engine(diagram, 13, corner, ["life_budget=1"]).ask(f"dragon_status {stone}").split()[0]


def test_the_l_group_is_dead_even_with_the_move():
    assert status(L_GROUP, "C12") == "dead"


@pytest.mark.parametrize(("length", "fate"), [(6, "dead"), (7, "critical"), (8, "alive")])
def test_on_the_second_line_six_die_and_eight_live(length, fate):
    rows = ["." * (length + 4), f"OO{'X' * length}OO", f".{'O' * (length + 2)}."]
    assert status(" ".join(rows), "C12") == fate


def test_bent_four_without_liberties_dies_in_ko():
    assert Engine(BENT_FOUR, 13).ask("owl_attack B12") == "2 B13"


def test_seki_is_life():
    assert status(SEKI, "A12") == "alive"
