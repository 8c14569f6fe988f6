"""Files in the forms that people really save, read as their `expected.json` says."""

import json

import pytest

from games.records.reading import read
from games.records.tree_reading import read_trees
from tests.support.shared_data import DATA

FOLDER = DATA / "everyday-records"
if not FOLDER.exists():
    pytest.skip("../shared/data/everyday-records is absent", allow_module_level=True)

EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def reading_of(name, reader=read):
    # No name is given, as when the text is pasted.
    return reader((FOLDER / name).read_bytes())


@pytest.mark.parametrize("name", [name for name in EXPECTED if "size" in EXPECTED[name]])
def test_the_game_is_as_expected(name):
    [record] = reading_of(name).records
    found = {"size": record.size, "rule": record.rule}
    found |= {"moves": record.listed_moves, "winner": record.result}
    assert found | {"note": ""} == found | EXPECTED[name] | {"note": ""}


@pytest.mark.parametrize(
    ("name", "black", "white"),
    [
        ("fifth-move-offers.sgf", "甲某", "乙某"),
        ("bracket-in-name.sgf", "甲某", "[某队]乙某"),
        ("big5.sgf", "陳某某", "張某某"),
        ("ccgc.txt", "甲队", "乙队"),
    ],
)
def test_the_names_are_read(name, black, white):
    [record] = reading_of(name).records
    assert (record.black, record.white) == (black, white)


@pytest.mark.parametrize(
    ("name", "black", "white", "turn", "line"),
    [
        ("white-to-play.sgf", "h8 i9", "g9 g8", "white", []),
        ("uneven-set-up.sgf", "h8 i8 h7 g6", "g8 h9", "black", ["i9"]),
    ],
)
def test_a_position_is_set_up(name, black, white, turn, line):
    [tree] = reading_of(name, read_trees).trees
    stones = dict.fromkeys(black.split(), "black") | dict.fromkeys(white.split(), "white")
    assert {str(point): colour for point, colour in tree.setup.items()} == stones
    assert (tree.turn, [str(node.move) for node in tree.main_line()][1:]) == (turn, line)


def test_results_and_messages():
    assert [game.result for game in reading_of("winner-first.txt").records] == ["black", "white"]
    for reader in (read, read_trees):
        assert "a game of Go" in reading_of("go-game.sgf", reader).problems[0].describe()
    said = reading_of("result-depends-on-rule.psq").records[0].notes[1].describe()
    assert "black wins under Freestyle" in said
    assert "white wins under Renju" in said
