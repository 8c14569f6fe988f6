import random

import pytest

from games.engine.player import Turn, choose_action
from games.engine.searcher import Budget
from games.rules import Board, Rule
from games.rules.match import Match
from games.rules.openings import Opening
from tests.rules.diagrams import board_after, drawn, full_board_draw
from tests.support.shared_data import read_lines


def best(engine, board, nodes=20_000):
    engine.set_board(board)
    engine.forget()
    return engine.best_lines(Budget(nodes=nodes))[0]


@pytest.mark.parametrize(
    ("rule", "size"),
    [(rule, size) for rule in Rule for size in {rule.sizes[0], 15, rule.sizes[-1]}],
)
def test_self_play_is_legal_and_a_claimed_win_comes_true(engine, rule, size):
    for seed in range(4):
        board, chance, claimed = Board(size, rule), random.Random(seed), None
        while board.outcome is None:
            engine.set_board(board)
            lines = engine.best_lines(Budget(nodes=1500, noise=100, seed=chance.getrandbits(62)))
            if lines and lines[0].is_decided and lines[0].score > 0:
                claimed = claimed or board.turn
            board.play(lines[0].moves[0] if lines else "pass")
        assert board.outcome.winner == claimed


# Beginning at the star, black wins with at most so many more stones against any defence.
TACTICS = {
    "an open four": ("freestyle", ".XX*X.", 2),
    "a double four": ("freestyle", "....O ....X ....X ....X OXXX*", 2),
    "a four and a three": ("renju", "....X ....X OXXX*", 3),
    "a double three": ("standard", "..X ..X XX*", 3),
    "a four that prepares a four and a three": ("standard", "OXXX*. ....X. ...XX. ..X...", 4),
}


@pytest.mark.parametrize(("rule", "diagram", "stones"), TACTICS.values(), ids=TACTICS)
def test_it_wins_a_small_tactic_against_its_own_defence(engine, rule, diagram, stones):
    board, _ = drawn(diagram, rule, left=4, spacing=5)
    before = len(board.moves)
    while board.outcome is None:
        board.play(best(engine, board).moves[0])
    assert board.outcome.winner == "black"
    assert len(board.moves) - before <= 2 * stones - 1


@pytest.mark.slow
def test_it_finds_the_reference_wins(engine):
    positions = read_lines("tactics.jsonl")
    lines = [
        best(engine, board_after(p["moves"], p["rule"], p["size"]), 200_000) for p in positions
    ]
    assert sum(line.is_decided and line.score > 0 for line in lines) >= 0.9 * len(positions)


def test_the_threat_solver_proves_a_win_and_claims_none_in_a_quiet_position(engine):
    engine.set_board(board_after("h8 a1 i8 o1 j9 a15 j10 o15"))
    assert engine.forced_win(Budget(nodes=50_000)).is_decided
    engine.set_board(board_after("h8 i9 j6 i7"))
    assert engine.forced_win(Budget(nodes=50_000)) is None


def test_as_white_it_makes_a_four_that_black_may_not_block(engine):
    board = board_after("h8 d6 h9 f8 i10 e7 j10 a1 c5", "renju")
    line = best(engine, board)
    assert (str(line.moves[0]), line.is_decided) == ("g9", True)


@pytest.mark.parametrize(
    ("rule", "diagram", "wins"),
    [("freestyle", "XXX*XX", True), ("standard", "XXX*XX", False), ("caro", "OXX*XXO", False)],
)
def test_it_knows_what_wins_under_each_rule_set(engine, rule, diagram, wins):
    board, _ = drawn(diagram, rule)
    line = best(engine, board)
    assert (line.score == 29_999) == wins


def test_several_lines_are_distinct_ordered_and_playable(engine):
    engine.set_board(board_after("h8 i9 j6"))
    lines = engine.best_lines(Budget(nodes=60_000, line_length=6), count=3)
    assert len({line.moves[0] for line in lines}) == 3
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    for line in lines:
        assert len(board_after(["h8", "i9", "j6", *line.moves]).moves) > 5


def test_a_cancelled_search_still_gives_a_legal_move(engine):
    board = board_after("h8 i9 j6")
    engine.set_board(board)
    (line,) = engine.best_lines(Budget(seconds=3600, cancelled=lambda: True))
    assert board.stone_at(line.moves[0]) is None


def test_it_plays_the_last_free_point(engine):
    *moves, last = full_board_draw(9)
    assert str(best(engine, board_after(moves, size=9)).moves[0]) == last


@pytest.mark.parametrize("level", [1, 2, 8])
@pytest.mark.parametrize("opening", Opening)
def test_it_finds_its_way_through_every_opening(engine, opening, level):
    match, line = Match(15, "renju", opening), []
    while len(match.board.moves) < 7:
        action = choose_action(Turn("renju", 15, opening, line, level, 0.04))
        match.act(action)
        line.append(str(action))
    assert match.step is None


@pytest.mark.parametrize(("stones", "colour"), [("h8 a1 h9", "black"), ("a1 h8 o15", "white")])
def test_it_takes_the_better_colour(engine, stones, colour):
    assert choose_action(Turn("standard", 15, "swap2", stones.split(), 6, 60)).colour == colour


@pytest.mark.parametrize("level", range(1, 7))
def test_no_level_answers_the_same_way_every_time(engine, level):
    turn = Turn("freestyle", 15, "free", ["h8"], level, 60)
    assert len({choose_action(turn) for _ in range(20)}) > 1


@pytest.mark.parametrize("level", range(2, 7))
def test_every_searching_level_makes_its_open_four(engine, level):
    """Here other moves look more natural."""
    for stones in ("a2 e5 o1 g7 a15 g5 o15 f6 a8", "a2 e5 o1 g7 a15 e6 o15 f6 a8"):
        turn = Turn("freestyle", 15, "free", stones.split(), level, 60)
        assert {str(choose_action(turn)) for _ in range(5)} <= {"d4", "h8"}
