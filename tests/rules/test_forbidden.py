import pytest

from games.rules import ForbiddenMoveError
from tests.rules.diagrams import board_after, drawn
from tests.support.shared_data import read_lines

FOULS = {
    "two open threes": ("..X ..X XX*", "double_three"),
    "two split threes": ("...X ...X .... XX.*", "double_three"),
    "two fours": ("...X ...X ...X XXX*", "double_four"),
    "two fours on one line": ("X.X*X.X", "double_four"),
    "two fours on one line, paired": ("XX.*X.XX", "double_four"),
    "two fours on one line, far apart": ("XXX.*.XXX", "double_four"),
    "two threes, one's four being legal because a three of its own is false": (
        "....X ....X .XX.* XXX.. ...X. ...X.",
        "double_three",
    ),
    "six in a row": ("XXX*XX", "overline"),
}

LEGAL = {
    "a four and a three": "...X ...X XXX*",
    "a straight four": ".XX*X.",
    "a three shut in by white": "....X.. ....X.. O.XX*.O",
    "a three that only grows into overlines": ".....X... .....X... X..XX*..X",
    "a three whose four would be a double four": "..XX ..XX ..X. XX.*",
    "a three whose four would be a double three": "....X ....X .XX.* ..XX. ...X.",
    "a five that also makes an overline": "...X.. ...X.. XXX*XX ...X.. ...X..",
}


@pytest.mark.parametrize(("diagram", "reason"), FOULS.values(), ids=FOULS)
def test_a_foul_is_marked_and_refused_with_its_reason(diagram, reason):
    board, point = drawn(diagram, "renju")
    assert point in board.forbidden_points()
    with pytest.raises(ForbiddenMoveError) as refusal:
        board.play(point)
    assert refusal.value.reason == reason
    assert board.stone_at(point) is None


@pytest.mark.parametrize("diagram", LEGAL.values(), ids=LEGAL)
def test_a_lookalike_is_legal(diagram):
    board, point = drawn(diagram, "renju")
    assert point not in board.forbidden_points()
    board.play(point)
    assert board.stone_at(point) == "black"


@pytest.mark.parametrize("rule", ["freestyle", "standard", "caro"])
@pytest.mark.parametrize("diagram", [diagram for diagram, _ in FOULS.values()], ids=FOULS)
def test_only_renju_has_fouls(rule, diagram):
    board, point = drawn(diagram, rule)
    assert board.forbidden_points() == []
    board.play(point)
    assert board.stone_at(point) == "black"


def test_white_has_no_fouls():
    board, point = drawn("..O ..O OO*", "renju", "white")
    board.play(point)
    assert board.stone_at(point) == "white"


def test_reference_positions_have_exactly_their_forbidden_points():
    positions = read_lines("forbidden.jsonl")
    assert len(positions) >= 600
    for position in positions:
        found = board_after(position["moves"], "renju").forbidden_points()
        assert sorted(map(str, found)) == sorted(position["forbidden"]), position
