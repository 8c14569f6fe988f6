import random

import pytest

from games.rules import Board, Colour, IllegalMoveError, Point, Rule
from games.rules.lapses import lapse_in
from games.rules.layout import Layout
from games.rules.shapes import (
    FOURS,
    THREES,
    double_threats_of,
    foul_made,
    made_by,
    stopped_by,
    threats_of,
)
from tests.rules.diagrams import board_after, laid_out
from tests.support.shared_data import read_lines

BLACK, WHITE = Colour.BLACK, Colour.WHITE

# What Black makes at the star in freestyle, standard, renju and caro.
MADE = {
    "XX*XX": "five five five five",
    "XXX*XX": "five - - -",
    "OXX*XXO": "five five five -",
    "XX*X": "open_four open_four open_four open_four",
    "OXX*X": "four four four four",
    "XX*.X": "four four four four",
    "OXX*XO": "- - - -",
    "X.XX*X": "open_four four four four",
    "O.XX*X": "open_four open_four open_four four",
    "X*X": "open_three open_three open_three open_three",
    "X*.X": "broken_three broken_three broken_three broken_three",
    "OX*X": "- - - -",
    "O.X*X.O": "- - - -",
    "X..X*X..X": "open_three - - -",
    "...X ...X OXX* ...X": "open_four open_four open_four open_four",
    "....X ....X OXXX*": "four_three four_three four_three four_three",
    "..X ..X XX*": "double_three double_three - double_three",
    "....O ....X ....X ....X OXXX*": "double_four double_four - double_four",
    "X.X*X.X": "double_four double_four - double_four",
}


@pytest.mark.parametrize("diagram", MADE)
def test_a_move_is_named_by_what_it_makes_under_each_rule_set(diagram):
    rules = ("freestyle", "standard", "renju", "caro")
    made = [made_by(*laid_out(diagram, rule), BLACK) for rule in rules]
    assert " ".join(shape.kind if shape else "-" for shape in made) == MADE[diagram]


def test_a_shape_has_its_stones_and_the_points_where_it_goes_on():
    shape = made_by(*laid_out("....X ....X OXXX*", "freestyle"), BLACK)
    assert " ".join(map(str, shape.stones)) == "f9 g9 h9 i9 i10 i11"
    assert " ".join(map(str, shape.points)) == "i8 i12 j9"


def test_a_four_that_black_may_not_block_is_a_trap_in_renju_alone():
    diagram = ".......X ......X. XOOO*... .....X.. .....X.."
    assert made_by(*laid_out(diagram, "renju"), WHITE).kind == "trap"
    assert made_by(*laid_out(diagram, "standard"), WHITE).kind == "four"


@pytest.mark.parametrize(
    ("diagram", "stopped"),
    [
        ("XOOOO*", "four"),
        ("OOO*", "open_three"),
        ("OO*O", "broken_three"),
        ("OOO.*", None),
        ("X.OOO.*", "open_three"),
        ("..O ..O OO*", "double_three"),
        ("OO*", None),
    ],
)
def test_a_move_is_named_by_what_it_stops(diagram, stopped):
    shape = stopped_by(*laid_out(diagram, "freestyle"), BLACK)
    assert (shape and shape.kind) == stopped


def test_a_double_threat_is_seen_before_it_is_made():
    layout, point = laid_out("..X ..X XX*", "freestyle")
    assert double_threats_of(layout, BLACK)[point].kind == "double_three"
    assert double_threats_of(layout, WHITE) == {}


@pytest.mark.parametrize(
    ("moves", "oversight", "remedies"),
    [
        ("h8 g8 i8 a3 j8 a5 k8 a7 o1", "missed_five", "l8"),
        ("h8 g8 i8 a3 j8 a5 k8 o1", "left_four", "l8"),
        ("h8 a1 i8 a15 j8 o15 o1", "missed_open_four", "g8 k8"),
        ("h8 a1 i8 a15 j8 o1", "left_three", "g8 k8"),
        ("h8 a1 i8 a15 k8 o1", "left_three", "g8 j8 l8"),
        ("h8 a1 i8 a15 j8 k8", None, ""),
        ("h8 a1 i8 a15 j8 o15 k8 o1", None, ""),
        ("o8 a1 h8 a2 i8 a3 j8 a4", None, ""),
    ],
)
def test_a_lapse_is_an_oversight_that_could_have_been_put_right(moves, oversight, remedies):
    *before, last = moves.split()
    board = board_after(before)
    lapse = lapse_in(Layout.of(board), Point.parse(last), board.turn)
    assert (lapse and lapse.oversight) == oversight
    assert " ".join(map(str, lapse.remedies if lapse else ())) == remedies


def test_every_forbidden_point_of_the_reference_positions_is_explained_by_its_stones():
    least = {"double_three": 5, "double_four": 5, "overline": 6}
    for position in read_lines("forbidden.jsonl")[::4]:
        layout = Layout.of(board_after(position["moves"], "renju"))
        for point in map(Point.parse, position["forbidden"]):
            foul, stones = foul_made(layout, point)
            assert point in stones
            assert len(stones) >= least[foul], (position["moves"], point)
            assert made_by(layout, point, BLACK) is None


def winning_points(board):
    found = set()
    for point in map(Point._make, [(x, y) for x in range(4, 12) for y in range(4, 12)]):
        try:
            board.play(point)
        except IllegalMoveError:
            continue
        if board.outcome:
            found.add(point)
        board.undo()
    return found


@pytest.mark.parametrize("rule", Rule)
def test_in_crowded_games_a_four_is_what_the_board_lets_win(rule):
    chance, fours, threes = random.Random(str(rule)), 0, 0
    for _ in range(30):
        board = Board(rule=rule)
        points = [Point(column, row) for column in range(5, 11) for row in range(5, 11)]
        for point in chance.sample(points, len(points)):
            layout, colour = Layout.of(board), board.turn
            shapes = threats_of(layout, colour)
            named = {point for shape in shapes if shape.kind in FOURS for point in shape.points}
            assert named == winning_points(board), board.moves
            fours += bool(named)
            for three in (shape for shape in shapes if shape.kind in THREES):
                threes += 1
                assert made_by(layout, three.points[0], colour).kind in ("open_four", "five")
            made = made_by(layout, point, colour)
            if layout.is_legal(layout.grid.index(point), colour):
                board.play(point)
                assert bool(board.outcome) == bool(made and made.kind == "five")
            if board.outcome:
                break
    assert min(fours, threes) > 20
