import random
import sys

import pytest

from games.records.problems import RecordError
from games.records.reading import read
from games.records.renlib_writing import write_library
from games.records.sgf_trees import write_trees
from games.records.tree import Mark, Tree
from games.records.tree_reading import read_trees
from games.rules import PASS, Colour, Point, Rule
from tests.records.test_properties import mutated

HEADER = b"\xffRenLib\xff\3\0" + b"\xff" * 10
TEXTS = ["黑必胜", "錦廬", "a]b", "x: y\\", "(;B[aa])", "[1]", "W[", "é"]
POINTS = [Point(column, row) for column in range(15) for row in range(15)]


def one(data, **options):
    reading = read_trees(data if isinstance(data, bytes) else data.encode(), **options)
    assert reading.problems == []
    [tree] = reading.trees
    return tree


def nodes(tree):
    return [
        (depth, node.move, node.title, node.comment, node.is_start, {**node.labels}, {**node.marks})
        for depth, node in tree.walk()
    ]


def moves(tree):
    return " ".join(f"{depth}:{node.move}" for depth, node in tree.walk() if node.move)


def random_tree(chance, for_library):
    """For a library it has only what that format holds."""
    tree, free = Tree(), chance.sample(POINTS, 60)
    if not for_library:
        tree.setup = {free.pop(): chance.choice(list(Colour)) for _ in range(chance.randint(0, 5))}
        tree.turn, tree.rule = chance.choice(list(Colour)), chance.choice([None, *Rule])
        tree.name, tree.black = chance.choices(TEXTS, k=2)
    grown = [tree.root]
    for point in free[: chance.randint(0, 30)]:
        grown.append(chance.choice(grown[-3:]).child(PASS if chance.random() < 0.1 else point))
    for node in chance.choices(grown, k=6):
        node.comment = "\n".join(chance.choices(TEXTS, k=chance.randint(0, 3)))
        node.title = chance.choice(["", node.comment.partition("\n")[0]])
        node.is_start = chance.random() < 0.2
        node.set_label(chance.choice(free), chance.choice(TEXTS))
        if not for_library:
            node.set_mark(chance.choice(POINTS), chance.choice(list(Mark)))
        elif isinstance(node.move, Point):
            node.set_mark(node.move, Mark.CROSS)
    return tree


def test_sgf_keeps_a_whole_tree():
    for seed in range(150):
        tree = random_tree(random.Random(seed), for_library=False)
        after = one(write_trees([tree]))
        assert nodes(after) == nodes(tree), seed
        assert vars(after) | {"root": None} == vars(tree) | {"root": None}, seed


def test_a_library_keeps_a_whole_tree():
    for seed in range(150):
        tree = random_tree(random.Random(seed), for_library=True)
        library = write_library([tree])
        assert library.notes == []
        assert nodes(one(library.data, encoding=library.encoding or None)) == nodes(tree), seed


def test_a_library_as_renlib_writes_it():
    comment = "花月\x08黑必胜\r\n见下".encode("gbk") + b"\0"
    data = HEADER + b"\x78\x08" + comment + b"\x68\x91\0\1A\0" + b"\x69\x44" + b"\x69\x40"
    tree = one(data)
    assert moves(tree) == "1:h8 2:h9 3:i9 2:i9"
    _, first, second, third, _ = (node for _, node in tree.walk())
    assert (first.title, first.comment) == ("花月", "花月\n黑必胜\n见下")
    assert (first.labels, second.marks) == ({Point(7, 8): "A"}, {Point(7, 8): Mark.CROSS})
    assert third.is_start
    assert write_library([tree]).data == data
    [record] = read(data).records
    assert (record.moves, record.comments) == (["h8", "h9", "i9"], {1: first.comment})


@pytest.mark.parametrize(
    ("data", "found", "notes"),
    [
        (HEADER + b"\x78\0\x68\0", "1:h8 2:h9", []),
        (HEADER + b"\x78\0\x68\x40\x1a", "1:h8 2:h9", []),
        (b"\x78\0\x68\x40", "1:h8 2:h9", []),
        (HEADER + b"\x78\0\x68\x80\x69\x40\x68\0\x67\x40", "1:h8 2:h9 3:i9 3:g9", []),
        (HEADER + b"\x78\0\x68\xc0", "1:h8 2:h9", ["library_cut"]),
    ],
    ids=["no last flag", "stray byte", "no header", "same move twice", "cut off"],
)
def test_an_untidy_library(data, found, notes):
    reading = read_trees(data, "old.lib")
    assert (moves(reading.trees[0]), [note.code for note in reading.notes]) == (found, notes)


def test_one_swedish_word_does_not_spoil_a_chinese_library():
    tree = Tree()
    for point in POINTS[:25]:
        tree.root.child(point).comment = f"白棋最强的防守是{point}，黑棋仍然可以取胜"
    tree.root.comment = "XX"
    reading = read_trees(write_library([tree]).data.replace(b"XX", b"\xf6 "))
    assert nodes(reading.trees[0])[1:] == nodes(tree)[1:]
    assert [note.code for note in reading.notes] == ["assumed_encoding", "damaged_text"]


def test_a_library_says_what_it_cannot_hold():
    trees = read_trees("(;PB[Ann]AB[hh]TR[aa];W[ig]C[胜])(;B[hh];W[hg])".encode()).trees
    library = write_library(trees)
    assert moves(one(library.data)) == "1:h8 2:i9 2:h9"
    codes = [note.code for note in library.notes]
    assert codes == ["library_details", "library_marks", "setup_as_moves"]
    with pytest.raises(RecordError, match="“胜” cannot be written in Windows-1251"):
        write_library(trees, "cp1251")
    with pytest.raises(RecordError, match="only boards of 15×15, not 19×19"):
        write_library([Tree(size=19)])


def test_each_problem_of_a_collection_is_a_tree():
    text = "(;SZ[15](;AB[hh][ih]AW[aa]C[one];B[jh])(;AW[hh]PL[W]C[two]))"
    first, second = read_trees(text.encode()).trees
    assert (len(first.setup), first.turn, moves(first)) == (3, "black", "1:j8")
    assert (second.setup, second.turn) == ({Point(7, 7): "white"}, "white")
    assert (first.root.comment, second.root.comment) == ("one", "two")


def test_an_impossible_variation_is_cut_and_named():
    reading = read_trees(b"(;SZ[15];B[hh](;W[hh];B[aa])(;W[ig];W[aa])(;W[ss]))")
    assert moves(reading.trees[0]) == "1:h8 2:i9 3:pass 4:a15"
    assert reading.problems[0].describe().endswith("were cut there: 2. The first is at h8 h8.")


def test_depth_meets_no_recursion_limit():
    tree = Tree()
    node = tree.root
    for _ in range(3 * sys.getrecursionlimit()):
        node.child(POINTS[0])
        node = node.child(PASS)
    for data in (write_trees([tree]), write_library([tree]).data):
        assert nodes(one(data)) == nodes(tree)


@pytest.mark.parametrize(
    "data",
    [
        HEADER + b"\x78\0\x68\0\x69\x40",
        HEADER + b"\x78\x08a\0\x68\0\x69\x08b\0",
        b"(;B[hh];W[hg];B[ig])",
        b"(;B[hh] W[hg] B[ig])",
        b"(;B[hh];W[hg])(;B[ig])",
        b"h8 h9 i9",
    ],
)
def test_the_limit_on_nodes_is_exact(data):
    assert read_trees(data, most_nodes=3).trees
    with pytest.raises(RecordError, match="more than 2 positions"):
        read_trees(data, most_nodes=2)


def test_a_small_file_cannot_stand_for_endless_work():
    with pytest.raises(RecordError, match="more than 1000 positions"):
        read_trees(b"(;SZ[15]" + b";B[]TR[aa:oo];W[]" * 5 + b")", most_nodes=1000)
    comments = read_trees(b"(;" + b"".join(b";C[%1000d]" % count for count in range(200)) + b")")
    stones = read(b"(;SZ[15]AE" + b"[aa:oo]" * 5 + b";B[hh])")
    assert [comments.problems[0].code, stones.problems[0].code] == ["too_long", "too_many_moves"]


@pytest.mark.parametrize("write", [write_trees, lambda trees: write_library(trees).data])
def test_a_mutated_tree_is_read_or_refused_with_a_message(write):
    chance = random.Random(3)
    sample = write([random_tree(chance, for_library=write is not write_trees)])
    read_again = 0
    for _ in range(300):
        data = mutated(sample, chance)
        try:
            trees = read_trees(data).trees
        except RecordError:
            continue
        for tree in trees:
            assert moves(one(write_trees([tree]), rule=tree.rule)) == moves(tree), data
            read_again += 1
    assert read_again > 50
