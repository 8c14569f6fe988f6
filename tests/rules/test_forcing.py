import pytest

from games.rules import Colour
from games.rules.forcing import SearchLimitError, Solver
from games.rules.layout import Layout
from games.rules.shapes import kind_of_win
from tests.rules.diagrams import board_after, laid_out
from tests.support.shared_data import read_lines

BLACK, WHITE = Colour.BLACK, Colour.WHITE


def win(diagram, rule, colour, moves, fours_only=False):
    layout, point = laid_out(diagram, rule)
    line = Solver(layout, 5000).win(colour, moves, fours_only)
    return line and (line[0] == point, len(line), kind_of_win(layout, colour, line))


def test_a_four_three_is_a_win_by_fours_and_a_double_three_one_by_threats():
    assert win("....X ....X OXXX*", "freestyle", BLACK, 4, fours_only=True) == (True, 5, "fours")
    assert win("..X ..X XX*", "freestyle", BLACK, 4, fours_only=True) is None
    assert win("..X ..X XX*", "freestyle", BLACK, 3)[1:] == (5, "threats")


def test_a_block_that_makes_a_four_must_be_answered():
    assert win("....X. ....X. OXXX*. .....O .....O .....O .....X", "freestyle", BLACK, 3) is None


def test_black_is_caught_on_a_forbidden_point_in_renju_alone():
    diagram = ".......X ......X. XOOO*... .....X.. .....X.."
    assert win(diagram, "renju", WHITE, 2) == (True, 3, "fours")
    assert win(diagram, "standard", WHITE, 2) is None


def test_a_search_that_is_cut_short_says_so_and_leaves_the_stones_as_they_were():
    layout, _ = laid_out("..X ..X XX*", "freestyle")
    before = bytes(layout.grid.cells)
    with pytest.raises(SearchLimitError):
        Solver(layout, 3).win(BLACK, 3)
    assert bytes(layout.grid.cells) == before


@pytest.mark.slow
def test_it_finds_every_reference_win_by_fours_and_each_line_plays_to_five():
    for position in read_lines("fours.jsonl"):
        board = board_after(position["moves"], position["rule"], position["size"])
        colour, moves = board.turn, len(position["win"]) // 2 + 1
        for move in Solver(Layout.of(board), 500_000).win(colour, moves, fours_only=True):
            board.play(move)
        assert board.outcome.winner is colour
