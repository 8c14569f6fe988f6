import json
import subprocess
import sys

import pytest

from games.engine import solve
from games.engine.puzzle_file import shipped
from games.rules.forcing import Solver
from games.rules.layout import Layout
from tests.rules.diagrams import board_after
from tests.rules.plain_search import replay
from tests.support.shared_data import read_lines

DOUBLE_THREE = "h8 a1 i8 a15 j9 o1 j10 o15"
# After white's four at h8, the block at i8 would give black two open threes.
TRAP = "d8 e8 i9 f8 i10 g8 j9 a1 k10"


@pytest.fixture
def run(capsys):
    def run(arguments):
        try:
            solve.main(arguments.split())
        except SystemExit as stop:
            printed = capsys.readouterr()
            assert printed.out == ""
            return stop.code, printed.err
        return json.loads(capsys.readouterr().out)["win"]

    return run


def test_a_double_three_wins_but_not_by_fours(run):
    assert run(f"--fours {DOUBLE_THREE}") is None
    line = run(DOUBLE_THREE)
    assert len(line) == 5
    replay(board_after(DOUBLE_THREE), line, fours_only=False)


@pytest.mark.parametrize("moves", ["", "h8", "h8 i9 a1 o2", "h8h9 --size 9"])
def test_a_quiet_position_has_no_win(run, moves):
    assert run(moves) is None


def test_a_trap_is_played_out_with_legal_stones(run):
    line = run(f"--fours --rule renju {TRAP}")
    assert (line[0], line[2]) == ("h8", "i8")
    assert "pass" not in line
    replay(board_after(TRAP, "renju"), line)
    assert run(f"--fours {TRAP}") is None


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("h8 h8", "move 2: h8 is taken"),
        ("h8 z9", "move 2: z9 is off the board"),
        ("h8 8h", "move 2: '8' is not a point"),
        ("h8 pass", "move 2: passing is for renju"),
        (f"--rule renju {TRAP} a3 i8", "move 11: i8 is forbidden"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5", "the game is over: black has won"),
        ("--rule renju --size 19", "renju is not played on a board of 19"),
        ("--rule go", "invalid choice"),
        ("--limit 0", "--limit must be 1 or more"),
    ],
)
def test_a_bad_position_gets_a_clear_error(run, arguments, said):
    status, message = run(arguments)
    assert status == 2
    assert said in message


def long_win():
    return next(row for row in shipped() if row.length == 8 and "threats" in row.themes).position


@pytest.mark.usefixtures("engine")
def test_a_long_win_by_threats_is_found_and_a_limit_is_an_error(run):
    position = long_win()
    arguments = f"--rule {position.rule} {' '.join(position.moves)}"
    replay(position.board(), run(arguments), fours_only=False)
    for stopped in (arguments, "--fours h8 g8 i8 a1 j8 a15"):
        status, message = run(f"--limit 1 {stopped}")
        assert status == 3
        assert "may or may not be a win" in message


@pytest.mark.usefixtures("engine")
def test_a_win_that_begins_with_a_quiet_move_is_found(run):
    moves = read_lines("tactics.jsonl")[55]["moves"]
    board = board_after(moves)
    assert Solver(Layout.of(board), 10_000).win(board.turn) is None
    replay(board, run(f"--limit 100000 {' '.join(moves)}"), fours_only=False)


def test_the_command_loads_neither_django_nor_the_compiler_for_a_short_win():
    check = "assert not {'django', 'numba', 'numpy'} & set(sys.modules)"
    code = f"import sys; from gomoku_site.cli import main; main(); {check}"
    printed = subprocess.check_output([sys.executable, "-c", code, "solve", *DOUBLE_THREE.split()])
    assert len(json.loads(printed)["win"]) == 5
