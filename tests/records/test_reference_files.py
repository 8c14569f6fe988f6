"""Real files read as their manifest says, however they were saved."""

import json
import re

import pytest

from games.records.reading import read
from games.records.renlib_writing import write_library
from games.records.tree_reading import read_trees
from tests.support.shared_data import DATA

FOLDER = DATA / "records"
if not FOLDER.exists():
    pytest.skip("the reference data ../shared/data/records is absent", allow_module_level=True)

FILES = json.loads((FOLDER / "manifest.json").read_text())["files"]
READABLE = [entry for entry in FILES if entry["encoding"] != "binary"]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
WIDE_LETTERS = {code: wide for code, wide in FULL_WIDTH.items() if chr(code).isalnum()}
SAVED = {
    "as it is": None,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "GBK": lambda text: f"五子棋对局\n{text}".encode("gbk"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "capitals": lambda text: text.upper().encode(),
    "small letters": lambda text: text.lower().encode(),
    "full width": lambda text: text.translate(FULL_WIDTH).encode(),
    "full-width letters": lambda text: text.translate(WIDE_LETTERS).encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n \n")).encode(),
    "title": lambda text: f"My games (round 2), 15x15, 2024\n{text}".encode(),
    "commas": lambda text: re.sub(r"(?<=[a-o]\d) |(?<=[a-o]\d\d) ", ", ", text).encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("entry", READABLE, ids=lambda entry: entry["file"])
def test_a_file_reads_as_its_manifest_says(entry, saved):
    data = (FOLDER / entry["file"]).read_bytes()
    if SAVED[saved]:
        data = SAVED[saved](data.decode(entry["encoding"]).replace("\r\n", "\n"))
    # No name is given, as when the text is pasted.
    reading = read(data)
    assert reading.problems == []
    assert len(reading.records) == entry["games_in_file"]
    for record, game in zip(reading.records, entry["games"], strict=False):
        moves = record.listed_moves
        assert (len(moves), moves[:5], moves[-1], record.result or None) == (
            game["move_count"],
            game["first_moves"],
            game["last_move"],
            game["result"],
        )
        assert record.size == entry["size"]
        assumed = "assumed_rule" in [note.code for note in record.notes]
        if entry["rule"] == "unstated" or entry["format"].startswith("move"):
            assert assumed
        else:
            assert record.rule == entry["rule"]


@pytest.mark.parametrize("name", ["renlib30_comments.lib", "renlib34_tree.lib"])
def test_a_library_from_renlib_is_written_again_byte_for_byte(name):
    data = (FOLDER / name).read_bytes()
    assert write_library(read_trees(data).trees).data == data


def test_a_pos_is_read_by_rows_as_renlib_does():
    [record] = read((FOLDER / "two_rows.pos").read_bytes()).records
    assert (record.moves[:2], record.moves[-1], len(record.moves)) == (["a15", "b15"], "o1", 30)


def test_chinese_text_and_a_copyright_notice_are_kept():
    [record] = read((FOLDER / "gm5_zjrenju.sgf").read_bytes()).records
    assert "版权所有" in record.copyright
