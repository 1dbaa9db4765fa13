import pytest

from go_regress.position.position import PositionError
from go_regress.position.sgf import load_position


@pytest.mark.parametrize(
    ("game", "stop", "stones", "to_move"),
    [
        (b"(;SZ[5];B[aa];W[bb];B[cc])", "3", "Baa Wbb", "B"),
        (b"(;SZ[5];B[aa];W[bb];B[cc])", "B4", "Baa", "W"),
        (b"(;SZ[5];B[aa];W[bb])", "99", "Baa Wbb", "B"),
        (b"(;SZ[5];B[];W[tt];B[aa];W[bb])", "4", "Baa", "W"),
        (b"(;SZ[5];B[aa];AW[bb][cc]AE[aa];W[dd]", "", "Wbb Wcc Wdd", "B"),
        (b"mail header\n(;SiZe[5]AddBlack[aa:ab]PL[W])", "", "Baa Bab", "W"),
        (b"(;SZ[5];B[aa](;W[bb])(;W[cc]))", "", "Baa Wbb", "B"),
        (b"(;SZ[5]HA[2]AB[bb][dd])", "", "Bbb Bdd", "W"),
        (b"(;SZ[5];W[aa];B[ba];W[ee];B[ab])", "", "Bab Bba Wee", "W"),
        ("(;SZ[5]PB[表];B[aa])".encode("shift_jis"), "", "Baa", "W"),
        ("(;SZ[5];B[aa])".encode("utf-16"), "", "Baa", "W"),
    ],
)
def test_games_as_they_are_found(game, stop, stones, to_move):
    position = load_position(game, stop)
    assert " ".join(sorted(colour + point for point, colour in position.stones.items())) == stones
    assert position.to_move == to_move
    assert load_position(position.sgf.encode()).stones == position.stones


@pytest.mark.parametrize(
    ("root", "komi"), [("", 5.5), ("HA[2]", 0.5), ("KM[]", 0), ("KM[7,5]", 7.5)]
)
def test_komi(root, komi):
    assert load_position(f"(;{root})".encode()).komi == komi


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (b"", "empty"),
        (b"<html>", "no SGF game"),
        (b"(;SZ[9];B[aa];W[aa])", "move 2 is played on A9, which is occupied"),
        (b"(;SZ[9];B[kk])", "not on the 9x9 board"),
        (b"(;SZ[9:13])", "not a square board"),
        (b"(;SZ[9];B[aa]\n;W[b", "cut short at line 2"),
        (b"(;" * 6000, "nest deeper than the limit"),
        (b"(;" + b";B[]" * 10_001 + b")", "limit of 10000 moves"),
    ],
    ids=range(8),
)
def test_a_bad_game_is_refused_with_the_cause(game, reason):
    with pytest.raises(PositionError, match=reason):
        load_position(game)
