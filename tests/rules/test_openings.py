import pytest

from games.rules import Colour, IllegalMoveError, Point
from games.rules.actions import parse_action
from games.rules.match import Match
from games.rules.openings.symmetry import equivalent_points

TEN = " ".join(f"propose:{column}1" for column in "abcdefghij")
TARAGUCHI_FOUR = "h8 choose:white i9 choose:black g10 choose:white k7"

# Each action's actor: A opens and B is the opponent. Then who holds black, and who acts next.
LINES = [
    ("free", "h8 a1", "AB", "A", "A"),
    ("pro", "h8 h9 k8", "ABA", "A", "B"),
    ("long_pro", "h8 h9 l8", "ABA", "A", "B"),
    ("swap1", "b2 choose:white", "AB", "A", "B"),
    ("swap1", "b2 choose:black", "AB", "B", "A"),
    ("yamaguchi", "h8 h9 j10 declare:1 choose:white a1 propose:b2 b2", "AAAABBAB", "A", "B"),
    (
        "yamaguchi",
        "h8 h9 j10 declare:3 choose:black a1 propose:b2 propose:c3 propose:d4 c3",
        "AAAABABBBA",
        "B",
        "A",
    ),
    ("swap", "a1 a2 a3 choose:white", "AAAB", "A", "B"),
    ("swap", "a1 a2 a3 choose:black", "AAAB", "B", "A"),
    ("swap2", "a1 a2 a3 choose:white", "AAAB", "A", "B"),
    ("swap2", "a1 a2 a3 choose:black", "AAAB", "B", "A"),
    ("swap2", "a1 a2 a3 a4 a5 choose:white", "AAABBA", "B", "A"),
    ("rif", "h8 h9 j10 choose:black a1 propose:b2 propose:c3 c3", "AAABABBA", "B", "A"),
    (
        "soosyrv8",
        "h8 h9 j10 choose:white a1 declare:1 choose:white propose:b2 b2",
        "AAABBBABA",
        "B",
        "A",
    ),
    ("taraguchi10", f"{TARAGUCHI_FOUR} choose:white l12 choose:black", "ABBAABBABA", "A", "B"),
    ("taraguchi10", f"{TARAGUCHI_FOUR} {TEN} c1", "ABBAABB" + "A" * 10 + "B", "A", "B"),
]


def match_after(opening, line):
    return Match(15, "renju", opening, line.split())


@pytest.mark.parametrize(("opening", "line", "actors", "black", "next_actor"), LINES)
def test_each_step_falls_to_the_right_player(opening, line, actors, black, next_actor):
    match = match_after(opening, line)
    assert "".join("A" if entry.by_opener else "B" for entry in match.history) == actors
    assert (match.step, match.proposals) == (None, [])
    assert (match.opener_colour == "black") == (black == "A")
    assert (match.to_act == match.opener_colour) == (next_actor == "A")


@pytest.mark.parametrize(
    ("opening", "line", "action", "code"),
    [
        ("free", "", "choose:white", "wrong_step"),
        ("pro", "", "h9", "outside_area"),
        ("pro", "h8 h9", "j10", "outside_area"),
        ("long_pro", "h8 h9", "k8", "outside_area"),
        ("swap1", "", "choose:white", "wrong_step"),
        ("swap1", "b2", "h8", "wrong_step"),
        ("yamaguchi", "h8 h9 j10", "choose:white", "wrong_step"),
        ("yamaguchi", "h8 h9 j10", "declare:13", "bad_count"),
        ("yamaguchi", "h8 h9 j10 declare:2 choose:white a1", "choose:white", "wrong_step"),
        ("yamaguchi", "h8 h9 j10 declare:2 choose:white a1 propose:b2", "b2", "wrong_step"),
        ("swap", "a1 a2", "choose:white", "wrong_step"),
        ("swap", "a1 a2 a3", "a4", "wrong_step"),
        ("swap2", "a1 a2 a3", "pass", "wrong_step"),
        ("swap2", "a1 a2 a3 a4", "choose:white", "wrong_step"),
        ("rif", "h8", "j8", "outside_area"),
        ("rif", "h8 h9", "k8", "outside_area"),
        ("rif", "h8 h9 j10 choose:white a1", "b2", "wrong_step"),
        ("rif", "h8 h9 j10 choose:white a1", "propose:a1", "occupied"),
        ("rif", "h8 h9 j10 choose:white a1", "propose:p1", "off_board"),
        ("rif", "h8 h9 j10 choose:white a1 propose:b2", "propose:b2", "occupied"),
        ("rif", "h8 h9 j10 choose:white a1 propose:b2 propose:c3", "d4", "not_offered"),
        ("rif", "h8 h9 i8 choose:white i9 propose:g7", "propose:j7", "symmetric"),
        ("soosyrv8", "h8 h9 j10 choose:white a1", "declare:9", "bad_count"),
        ("soosyrv8", "h8 h9 j10 choose:white a1", "declare:0", "bad_count"),
        ("taraguchi10", "h8 choose:white i9 choose:black g10 choose:white", "l8", "outside_area"),
        ("taraguchi10", f"{TARAGUCHI_FOUR} choose:white", "propose:a1", "wrong_step"),
        ("taraguchi10", f"{TARAGUCHI_FOUR} choose:black", "m8", "outside_area"),
        ("taraguchi10", f"{TARAGUCHI_FOUR} propose:a1", "choose:white", "wrong_step"),
        ("taraguchi10", f"{TARAGUCHI_FOUR} {TEN}", "propose:o1", "wrong_step"),
    ],
)
def test_what_a_step_does_not_allow_is_refused_and_changes_nothing(opening, line, action, code):
    match, untouched = match_after(opening, line), match_after(opening, line)
    with pytest.raises(IllegalMoveError) as refusal:
        match.act(parse_action(action))
    assert refusal.value.code == code
    for part in ("step", "history", "proposals"):
        assert getattr(match, part) == getattr(untouched, part)


@pytest.mark.parametrize(
    ("stones", "point", "twins"),
    [
        ("h8 h9 i8 i9", "g7", "g7 j7"),
        ("h8 h9 h10 h7", "g6", "g6 i6"),
        ("h8 i8 i9 h9", "g7", "g7 j10"),
        ("h8 i8 i9 h9", "h7", "h7 g8 i10 j9"),
        ("h8 h9 j10 a1", "g7", "g7"),
    ],
)
def test_symmetry_is_about_the_stones_own_centre(stones, point, twins):
    found = equivalent_points([Point.parse(s) for s in stones.split()], Point.parse(point))
    assert set(map(str, found)) == set(twins.split())


@pytest.mark.parametrize(
    ("opening", "line", "asker", "kept"),
    [
        ("pro", "h8 h9 k8", "white", 1),
        ("swap2", "a1 a2 a3 choose:white", "white", None),
        ("swap2", "a1 a2 a3 choose:white a4", "black", None),
        ("swap2", "a1 a2 a3 choose:white a4 a5", "white", 4),
        ("rif", "h8 h9 j10 choose:white a1 propose:b2 propose:c3 c3 d4", "black", None),
    ],
)
def test_a_takeback_never_reaches_into_the_choices(opening, line, asker, kept):
    match = match_after(opening, line)
    assert match.kept_by_takeback(Colour(asker)) == kept
