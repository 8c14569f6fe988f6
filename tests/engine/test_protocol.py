import io
import os
import re
import subprocess
import sys

import pytest

from games.engine import loading, protocol
from games.engine.player import searcher
from games.engine.protocol import STILL_COMPILING, Brain
from games.engine.state import SLOT_BYTES
from tests.bench import arena
from tests.support.server import GOMOKU

MOVE = r"\d+,\d+"


def talk(script, level=None):
    lines = iter(["INFO timeout_turn 60000", "INFO max_node 3000", *script.split(";")])
    brain = Brain(lines, level)
    return [answer.split("\n")[-1] for line in lines if (answer := brain.answer(line))]


@pytest.mark.parametrize(
    ("script", "answers"),
    [
        ("START 15;BEGIN;TAKEBACK 7,7;restart;TURN 7,7", ["OK", "7,7", "OK", "OK", MOVE]),
        ("RECTSTART 20,20;BOARD;0,0,2;1,0,2;2,0,2;3,0,2;9,9,1;9,11,1;11,9,1;DONE", ["OK", "4,0"]),
        ("START 15;SWAP2BOARD;DONE", ["OK", f"{MOVE} {MOVE} {MOVE}"]),
        ("START 15;SWAP2BOARD;7,7;0,0;7,8;DONE;TURN 1,1", ["OK", "SWAP", MOVE]),
        ("START 15;SWAP2BOARD;0,0;7,7;14,14;7,8;0,14;DONE", ["OK", MOVE]),
        ("ABOUT;INFO folder C:\\x y", ['name="Gomoku", version=".+"']),
    ],
)
def test_the_commands(engine, script, answers):
    assert re.fullmatch(";".join(answers), ";".join(talk(script)))


@pytest.mark.parametrize(
    "bad",
    [
        "START",
        "START 4",
        "START 999999999999999999999",
        "RECTSTART 15,16",
        "TURN 7,7",
        "TURN 15,0",
        "TURN -1,0",
        "TURN a,b",
        "TURN ７,８",
        "TAKEBACK 0,0",
        "INFO timeout_turn soon",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,7;DONE",
        "BOARD;1,1,3;DONE",
        "BOARD;1,1;DONE",
        "SWAP2BOARD;1,1;DONE",
        "DANCE",
    ],
)
def test_a_bad_line_gets_an_error_and_changes_nothing(engine, bad):
    *_, refusal, undone = talk(f"START 15;BEGIN;{bad};TAKEBACK 7,7")
    assert refusal.startswith(("ERROR ", "UNKNOWN "))
    assert undone == "OK"


def board(own, opponent, walls=""):
    rows = [f"{p},{who}" for who, ps in enumerate((own, opponent, walls), 1) for p in ps.split()]
    return f"BOARD;{';'.join(rows)};DONE"


@pytest.mark.parametrize("level", [1, None])
@pytest.mark.parametrize(("rule", "move"), [(8, "3,0"), (9, "4,9")])
def test_six_in_a_row_win_caro_unless_exactly_five_is_asked_for(engine, level, rule, move):
    position = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14")
    assert talk(f"START 15;INFO rule {rule};{position}", level)[-1] == move


@pytest.mark.parametrize("level", [1, None])
def test_the_fives_of_a_continuous_game_are_neither_played_nor_counted(engine, level):
    position = board("0,0 1,0 2,0 3,0", "0,9 1,9 2,9 3,9", walls="4,0 5,0 6,0 7,0 8,0")
    _, move, refusal = talk(f"START 15;INFO rule 2;{position};TURN 5,0", level)
    assert (move, refusal) == ("4,9", "ERROR 5,0 is taken")


def test_a_continuous_game_may_have_nothing_but_a_five_over_the_centre(engine):
    walls = "5,7 6,7 7,7 8,7 9,7"
    move = talk(f"START 15;INFO rule 2;{board('', '', walls)}")[-1]
    assert re.fullmatch(MOVE, move)
    assert move not in walls.split()


def test_the_table_shrinks_to_fit_max_memory(engine):
    def table_mb(limit_mb):
        answers = talk(f"START 15;INFO max_memory {limit_mb << 20};TURN 7,7")
        s = searcher().state
        assert s["table"][: s["table_slots"]].any()
        assert not s["table"][s["table_slots"] :].any()
        return s["table_slots"] * SLOT_BYTES / 2**20, len(answers) == 3

    assert [table_mb(limit) for limit in (205, 70, 0)] == [(4, False), (1 / 16, True), (16, False)]


def test_level_1_plays_and_says_so_until_the_search_is_compiled(monkeypatch):
    monkeypatch.setattr(loading, "is_loaded", lambda within: False)
    brain = Brain(iter(["DONE"]))
    assert brain.answer("START 15") == "OK"
    assert brain.answer("BEGIN") == f"{STILL_COMPILING}\n7,7"
    assert re.fullmatch(f"{STILL_COMPILING}\n{MOVE} {MOVE} {MOVE}", brain.answer("SWAP2BOARD"))


def test_the_pbrain_command_compiles_ahead_without_reading_a_line(engine, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["pbrain-gomoku", "--compile"])
    searcher.cache_clear()
    protocol.main()
    assert searcher.cache_info().currsize == 1


@pytest.mark.parametrize(
    ("commands", "waits"),
    [(b"START 15\nEND", True), (b"START 15", True), (b"START 15\nBEGIN\nEND", False)],
)
def test_only_a_run_without_a_move_stays_to_finish_compiling(monkeypatch, commands, waits):
    patience = []
    monkeypatch.setattr(loading, "is_loaded", lambda within: patience.append(within))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(commands)))
    protocol.main([])
    assert (max(patience) > 3600) == waits


def test_nothing_is_played_before_start(engine):
    answers = talk("BEGIN;TURN 1,1;RESTART;BOARD;DONE;SWAP2BOARD;DONE")
    assert [answer.split()[0] for answer in answers] == ["ERROR"] * 5


@pytest.mark.slow
def test_two_successive_processes_share_one_cache_and_load_no_django(engine):
    script = f"{GOMOKU[-1]}; import sys; assert 'django' not in sys.modules"
    commands = (
        b"\xef\xbb\xbfSTART 15\r\n\xff\r\nINFO rule 4\r\nINFO max_node 30000\r\nTURN 7,7\r\nEND\r\n"
    )
    for _ in range(2):
        done = subprocess.run(
            [sys.executable, "-c", script, "engine"],
            input=commands,
            capture_output=True,
            env={**os.environ, "NUMBA_DEBUG_CACHE": "1"},
            timeout=300,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        assert re.fullmatch(MOVE, done.stdout.decode().splitlines()[-1])
    assert b"data loaded" in done.stdout
    assert b"data saved" not in done.stdout


def test_the_arena_scores_a_match(engine, tmp_path, capsys):
    openings = tmp_path / "openings.jsonl"
    openings.write_text('{"rule": "freestyle", "size": 15, "moves": ["c3", "h8", "m13"]}')
    levels = [f"{sys.executable} manage.py engine --level {level}" for level in (6, 1)]
    arena.main([*levels, "--games", "4", "--ms", "60000", "--openings", str(openings)])
    assert capsys.readouterr().out.startswith("+4 =0 -0  score 100.0%")
