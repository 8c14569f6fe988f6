"""Files that are within the limit on bytes, but would take hundreds of megabytes to read."""

import tracemalloc

import pytest

from games.records.limits import MAX_BYTES, MAX_PARTS
from games.records.problems import RecordError
from games.records.reading import read

PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n"


def padded(head, unit, tail=""):
    return (head + unit * ((MAX_BYTES - len(head + tail)) // len(unit)) + tail).encode()


@pytest.mark.parametrize(
    "parts",
    [
        ("(;GM[4]", ";", ")"),
        ("(;GM[4]XX", "[]", ")"),
        ("(;GM[4]", "A ", ")"),
        ("(;GM[4];B[hh]C[", "\\a", "])"),
        ("(;GM[4];B[hh]C[", "\n", "])"),
        ("", "h8 " * 900 + "1.\n"),
        (PSQ, "x\n"),
        ("a\nb\n1,1,1\n", "x\n"),
        ('[Event "a"]\n', "[\n"),
        ('[Event "a"]\n1. h8\n', "1\n"),
        ("1,a=[a,b,+,88]\n", "x\n"),
        ("<database><game><move>", "<a/>", "</move></game></database>"),
    ],
    ids=lambda parts: ascii(parts[0][:12] + parts[1][:4]),
)
def test_padding_is_refused_in_every_format(parts):
    with pytest.raises(RecordError) as refusal:
        read(padded(*parts))
    assert refusal.value.problem.code == "too_long"


def test_the_variations_of_a_large_tree_are_neither_counted_nor_kept():
    tree = ("(;GM[4];B[hh](;W[ii])" + "(;W[aa];B[bb])" * (MAX_PARTS // 4) + ")").encode()
    tracemalloc.start()
    try:
        [record] = read(tree).records
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (record.moves, record.notes[0].code) == (["h8", "i7"], "variations")
    assert peak < 10 * len(tree)
