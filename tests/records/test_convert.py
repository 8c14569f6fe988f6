import json
import subprocess
import sys
from pathlib import Path

import pytest

from games.records.problems import MESSAGES

CHECKOUT = Path(__file__).resolve().parents[2]
FIVE = "h8 a1 h9 a2 h10 a3 h11 a4 h12"


def convert(*arguments, text=""):
    command = [sys.executable, CHECKOUT / "manage.py", "convert", *arguments]
    encoding = "utf-8" if isinstance(text, str) else None
    return subprocess.run(command, input=text, capture_output=True, encoding=encoding)


def test_good_games_go_to_the_output_and_the_rest_to_the_errors(tmp_path):
    (tmp_path / "games").write_text(f"{FIVE}\nh8 i9 h8\n")
    done = convert(tmp_path / "games", "--to", "json")
    game = {"rule": "freestyle", "size": 15, "moves": FIVE.split(), "winner": "black"}
    assert (done.returncode, json.loads(done.stdout)) == (1, [game])
    assert "so Freestyle was assumed" in done.stderr
    assert "Game 2, line 2, move 3: h8 is already taken." in done.stderr


def test_options_replace_what_was_assumed():
    done = convert("-", "--to", "sgf", "--rule", "caro", "--size", "19", text="h8 i9")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "(;GM[4]FF[4]CA[UTF-8]SZ[19]RU[Caro]\n;B[hl];W[ik])\n"


def test_variations_go_through_a_library_and_are_dropped_without_the_flag():
    head = "(;GM[4]FF[4]CA[UTF-8]SZ[15]"
    tree = f"{head}\n;B[hh]LB[hg:直][ig:斜]C[两种开局]\n(;W[hg])\n(;W[ig]C[黑棋必胜]))\n"
    library = convert("-", "--to", "lib", "--variations", text=tree.encode()).stdout
    assert "两种开局".encode("gbk") in library
    back = convert("-", "--to", "sgf", "--variations", "--encoding", "GBK", text=library)
    assert (back.stdout.decode(), back.stderr) == (tree, b"")
    line = convert("-", "--to", "sgf", text=tree).stdout
    assert line == f"{head}RU[Freestyle]\n;B[hh]C[两种开局];W[hg])\n"


@pytest.mark.parametrize(
    ("options", "advice"),
    [(["--variations"], "only --to sgf and --to lib"), (["--encoding", "hex"], "try utf-8, gbk")],
)
def test_an_impossible_option_is_explained(options, advice):
    done = convert("-", "--to", "json", *options)
    assert (done.returncode, advice in done.stderr) == (2, True)


def test_a_missing_file_is_named(tmp_path):
    done = convert(tmp_path / "absent", "--to", "moves")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("absent: No such file or directory\n")


def test_the_manual_has_every_code():
    manual = (CHECKOUT / "docs" / "records.md").read_text("utf-8")
    assert [code for code in MESSAGES if f"`{code}`" not in manual] == []
