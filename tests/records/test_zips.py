import pytest

from games.records.limits import MAX_FILES, MAX_GAMES, MAX_UNPACKED_BYTES
from games.records.problems import RecordError
from games.records.reading import read, read_files
from games.records.tree_reading import read_trees
from tests.support.records import zip_of

ONE = zip_of({"a.txt": b"h8 i9"})


def patched(data, offset, value):
    """With a field changed in the directory's first entry."""
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


def test_each_file_of_a_zip_has_its_own_format_encoding_and_messages():
    files = {
        "club/": b"",
        "club/a.sgf": "(;PB[张三丰]PW[李四];B[hh])".encode("gbk"),
        "club/0_1_2_2.psq": b"Piskvorky 15x15, 11:11, 0\n9,7,0",
        "club/b.pos": b"\2\x70\x62",
        "club/bad.txt": b"h8 h8",
        "club/more.zip": ONE,
        "readme.txt": b"Enjoy these",
        "__MACOSX/club/._a.sgf": b"\0\5\x16\7",
    }
    reading = read(zip_of(files))
    assert [(game.black, game.moves, game.result) for game in reading.records] == [
        ("张三丰", ["h8"], ""),
        ("", ["i9"], "white"),
        ("", ["h8", "i9"], ""),
    ]
    assert sorted(problem.describe() for problem in reading.problems) == [
        "club/bad.txt: Game 1, line 1, move 2: h8 is already taken.",
        "club/more.zip: This is a zip inside a zip. Unpack it, and use the files inside.",
    ]
    notes = [(note.code, note.file) for note in reading.notes]
    assert notes == [("assumed_encoding", ""), ("skipped_file", "readme.txt")]


def test_files_and_zips_are_read_together_in_order():
    reading = read_files([("b.txt", b"a1"), ("c.zip", ONE), ("d.sgf", b"(;B[hh])")])
    assert [game.moves for game in reading.records] == [["a1"], ["h8", "i9"], ["h8"]]


def test_names_from_chinese_windows_name_the_trees():
    name = "花月必胜定式".encode("gbk")
    data = zip_of({"x" * len(name) + ".sgf": b"(;B[hh])"}).replace(b"x" * len(name), name)
    assert [tree.name for tree in read_trees(data).trees] == ["花月必胜定式"]


REFUSED = {
    "too_many_files": lambda: zip_of(dict.fromkeys(map(str, range(MAX_FILES + 1)), b"")),
    "too_large_unpacked": lambda: zip_of(dict.fromkeys("ab", b" " * (MAX_UNPACKED_BYTES // 2 + 1))),
    "too_many_at_once": lambda: zip_of(dict.fromkeys("ab", b"(;B[hh])" * (MAX_GAMES // 2 + 1))),
    "locked_zip": lambda: patched(ONE, 8, b"\1"),
    # It claims to unpack to less than it does.
    "bad_zip": lambda: patched(ONE, 24, b"\2"),
    "unknown_format": lambda: zip_of({"readme.txt": b"Enjoy these"}),
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_zip_is_refused(code):
    with pytest.raises(RecordError) as refusal:
        read(REFUSED[code]())
    assert refusal.value.problem.code == code
