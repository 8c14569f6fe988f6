import random
from collections import Counter
from contextlib import suppress

import pytest

from games.rules import PASS, Colour, Rule, fours
from games.rules.bitboards import Windows, stones_of
from games.rules.forcing import SearchLimitError, Solver
from games.rules.four_plans import Planner
from games.rules.fours import FourSolver
from games.rules.layout import Layout
from games.rules.search_limit import SearchLimit
from tests.rules.diagrams import board_after, laid_out
from tests.rules.plain_search import PlainSearch, TooSlowError, replay, scattered
from tests.support.shared_data import read_lines

BLACK, WHITE = Colour.BLACK, Colour.WHITE


def by_fours(board, most_nodes=100_000):
    return Solver(Layout.of(board), most_nodes).win(board.turn, fours_only=True)


def in_diagram(diagram, rule, colour=BLACK):
    """Whether the win begins at the star, and its moves; or None."""
    layout, point = laid_out(diagram, rule)
    line = Solver(layout, 1000).win(colour, fours_only=True)
    return line and (line[0] == point, len(line) // 2 + 1)


def shortest_plan(layout, colour):
    own, other = stones_of(layout.grid, colour), stones_of(layout.grid, colour.other)
    planner = Planner(Windows(layout.rule, layout.grid, colour), own, other, SearchLimit(10**6))
    return planner.plans(300, colour if layout.rule is Rule.RENJU else None).fewest_moves(own)


def compare_with_the_plain_search(rule, seed, positions, most_stones):
    chance, lengths = random.Random(f"{rule} {seed}"), Counter()
    for _ in range(positions):
        board = scattered(chance, rule, rule.sizes[0], chance.randint(20, 40), span=9)
        with suppress(TooSlowError):
            expected, line = PlainSearch(board, most_stones).by_fours(), by_fours(board)
            assert (line and len(line) // 2 + 1) == expected, " ".join(map(str, board.moves))
            if line:
                replay(board, line)
                assert expected == 1 or shortest_plan(Layout.of(board), board.turn) <= expected
            lengths[expected and min(expected, 3)] += 1
    return lengths


@pytest.mark.slow
@pytest.mark.parametrize("rule", Rule)
def test_it_agrees_with_a_plain_search_on_whether_and_how_soon(rule):
    lengths = compare_with_the_plain_search(rule, seed=0, positions=40, most_stones=2500)
    assert min(lengths[None], lengths[3]) >= 3


def compare_with_and_without_plans(monkeypatch, rule, seed, positions):
    """On whole boards with long wins, which the plain search is too slow for."""
    chance, lengths = random.Random(f"{rule} {seed}"), Counter()
    for _ in range(positions):
        board, found = scattered(chance, rule, 15, chance.randint(36, 64)), []
        with suppress(SearchLimitError):
            for nodes_without_plans in (10**9, 1):
                monkeypatch.setattr(fours, "_NODES_WITHOUT_PLANS", nodes_without_plans)
                line = by_fours(board, 5000)
                found.append(line and len(line) // 2 + 1)
            assert found[0] == found[1], " ".join(map(str, board.moves))
            if line:
                replay(board, line)
                assert found[0] == 1 or shortest_plan(Layout.of(board), board.turn) <= found[0]
            lengths[found[0]] += 1
    return lengths


@pytest.mark.parametrize("rule", Rule)
def test_plans_cut_off_no_win(monkeypatch, rule):
    lengths = compare_with_and_without_plans(monkeypatch, rule, seed=0, positions=30)
    assert lengths[None]
    assert sum(count for length, count in lengths.items() if length and length >= 4) >= 3


def test_it_finds_every_reference_win_and_no_longer_a_one():
    for position in read_lines("fours.jsonl"):
        board = board_after(position["moves"], position["rule"], position["size"])
        line = by_fours(board)
        replay(board, line)
        assert len(line) <= len(position["win"])


def test_a_block_that_is_a_four_has_to_be_blocked_with_a_four():
    # White's block makes four in a column. Only the diagonal three passes through the point above.
    assert in_diagram("....X. ....X. OXXX*. .....O .....O .....O .....X", "freestyle") is None
    assert in_diagram("OXXX*. ...X.O ..X..O .....O .....X", "freestyle") == (True, 3)


@pytest.mark.parametrize(
    ("diagram", "moves"),
    [
        pytest.param("....X ....O ....O ....O XOOO*", 2, id="double four"),
        pytest.param(".....X .....X XOOO*. .....X .....X .....X", 2, id="overline"),
        pytest.param(".......X ......X. XOOO.... .....X.. XOOO*...", 3, id="a block sets the trap"),
    ],
)
def test_whites_wins_in_renju_are_found_and_planned_for(diagram, moves):
    assert in_diagram(diagram, "renju", WHITE)[1] == moves
    assert shortest_plan(laid_out(diagram, "renju")[0], WHITE) <= moves


def test_six_in_a_row_wins_only_where_the_rules_say_so():
    assert in_diagram("X..XXX*.X", "freestyle")[1] == 2
    assert in_diagram("X..XXX*.X", "standard") is None
    assert in_diagram("X..XXX*.X", "renju") is None
    assert in_diagram("O..OOO*.O", "renju", WHITE)[1] == 2


def test_in_caro_closing_the_far_end_stops_an_open_four():
    assert in_diagram("O.XXX*.O", "standard") == (True, 2)
    assert in_diagram("O.XXX*.O", "caro") is None


def test_black_may_not_win_by_a_double_four():
    diagram = "....O ....X ....X ....X OXXX*"
    assert in_diagram(diagram, "standard") == (True, 2)
    assert in_diagram(diagram, "renju") is None


def many_idle_fours():
    """Twelve closed threes of black's, none of which can help another."""
    black, white = [], []
    for row in (1, 4, 7, 10, 13, 16):
        black += [f"{column}{row}" for column in "abcrst"]
        white += [f"{column}{row}" for column in "fo"] + [
            f"{c}{row + 1 + n % 2}" for n, c in enumerate("hjlm")
        ]
    return board_after([m for pair in zip(black, white, strict=True) for m in pair], size=20)


def test_fours_that_cannot_help_each_other_are_not_tried_in_every_combination():
    assert by_fours(many_idle_fours(), most_nodes=2000) is None


def test_a_limit_or_a_cancellation_is_never_taken_for_no_win():
    board = many_idle_fours()
    with pytest.raises(SearchLimitError):
        by_fours(board, most_nodes=20)
    with pytest.raises(SearchLimitError):
        Solver(Layout.of(board), 10**9, cancelled=lambda: True).win(BLACK)


@pytest.mark.parametrize("rule", Rule)
def test_no_move_that_threatens_a_win_by_fours_is_left_out(rule):
    chance, quiet = random.Random(rule), 0
    for _ in range(8):
        board = scattered(chance, rule, rule.sizes[0], chance.randint(16, 30), span=9)
        layout, colour = Layout.of(board), board.turn
        solver = FourSolver(layout, colour, SearchLimit(10**6))
        if not solver.win():
            listed, threes = solver.could_threaten(), layout.gaps(colour, 2)
            for index in layout.grid.empty_cells():
                with layout.with_stone(index, colour):
                    threatens = solver.win() is not None
                assert index in listed or not threatens
                quiet += threatens and index not in threes
    assert quiet


def test_black_passes_when_it_is_caught_on_a_forbidden_point():
    layout, _ = laid_out(".......X ......X. XOOO*... .....X.. .....X..", "renju")
    assert Solver(layout, 100).win(WHITE, fours_only=True)[1] == PASS
