import pytest

from games.rules import Board, IllegalMoveError, MalformedMoveError, Point
from tests.rules.diagrams import board_after, drawn, full_board_draw
from tests.support.shared_data import read_lines


@pytest.mark.parametrize(
    ("rule", "line", "mover", "wins"),
    [
        ("freestyle", "XX*XX", "black", True),
        ("freestyle", "XXX*XX", "black", True),
        ("freestyle", "OXX*XXO", "black", True),
        ("freestyle", "XX*X.X", "black", False),
        ("standard", "XX*XX", "black", True),
        ("standard", "XXX*XX", "black", False),
        ("standard", "OOO*OO", "white", False),
        ("caro", "OXX*XX.", "black", True),
        ("caro", "OXX*XXO", "black", False),
        ("caro", "XOO*OOX", "white", False),
        ("caro", "XXX*XX", "black", False),
        ("renju", "XX*XX", "black", True),
        ("renju", "OOO*OO", "white", True),
    ],
)
def test_each_rule_set_has_its_own_winning_lines(rule, line, mover, wins):
    board, point = drawn(line, rule, mover)
    board.play(point)
    assert (board.outcome and board.outcome.winner) == (mover if wins else None)


def test_the_edge_does_not_block_in_caro():
    board, point = drawn("XX*XXO", "caro", left=0)
    board.play(point)
    assert board.outcome.winner == "black"


def test_a_five_across_an_overline_wins_in_standard():
    board, point = drawn("...X.. ...X.. XXX*XX ...X.. ...X..", "standard")
    board.play(point)
    assert [str(point) for point in board.outcome.line] == ["f7", "f8", "f9", "f10", "f11"]


def test_lines_do_not_wrap_round_the_edge():
    assert board_after("m1 a9 n1 c9 o1 e9 a2 g9 b2").outcome is None


def test_a_full_board_is_a_draw():
    outcome = board_after(full_board_draw(9), size=9).outcome
    assert (outcome.winner, outcome.reason) == (None, "board_full")


def test_two_passes_in_a_row_draw_in_renju():
    board = board_after("h8 h9 h10 pass a1 pass", "renju")
    assert board.outcome is None
    board.play("pass")
    assert (board.outcome.winner, board.outcome.reason) == (None, "passes")


@pytest.mark.parametrize(
    ("rule", "before", "move", "code"),
    [
        ("freestyle", "h8", "h8", "occupied"),
        ("freestyle", "", "p1", "off_board"),
        ("freestyle", "", "a16", "off_board"),
        ("freestyle", "", Point(-1, 3), "off_board"),
        ("freestyle", "h8 h9 h10", "pass", "cannot_pass"),
        ("renju", "h8 h9", "pass", "cannot_pass"),
        ("freestyle", "a1 b1 a2 b2 a3 b3 a4 b4 a5", "b5", "game_over"),
    ],
)
def test_an_illegal_move_changes_nothing(rule, before, move, code):
    board = board_after(before, rule)
    with pytest.raises(IllegalMoveError) as refusal:
        board.play(move)
    assert refusal.value.code == code
    assert [str(played) for played in board.moves] == before.split()


@pytest.mark.parametrize("text", ["", "8h", "h0", "h08", "h8 ", "h8\n", "ｈ８", "\u212a8", "h100"])
def test_malformed_text_is_its_own_error(text):
    with pytest.raises(MalformedMoveError):
        Board().play(text)


@pytest.mark.parametrize(("rule", "size"), [("renju", 19), ("caro", 8), ("caro", 21), ("go", 15)])
def test_unplayed_settings_are_refused(rule, size):
    with pytest.raises(ValueError, match=rule):
        Board(size=size, rule=rule)


def test_real_games_come_out_as_recorded():
    games = read_lines("games.jsonl")
    assert len(games) > 200
    for game in games:
        outcome = board_after(game["moves"], game["rule"], game["size"]).outcome
        if game["ended_by"] == "five":
            assert outcome.winner == game["winner"], game["source"]
        elif len(game["moves"]) == game["size"] ** 2:
            assert (outcome.winner, game["winner"]) == (None, "draw"), game["source"]
        else:
            assert outcome is None, game["source"]
