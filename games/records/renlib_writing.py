"""Writes trees as one RenLib library."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.records import renlib
from games.records.problems import Problem, RecordError
from games.records.setups import as_moves
from games.records.text import encoding_name, printable
from games.records.tree import DETAILS, Mark, Node, Tree
from games.rules import PASS, Point
from games.rules.point import Move

# RenLib shows text in the code page of the Windows that it runs on. The last holds any text.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "gb18030")


class Library(NamedTuple):
    data: bytes
    # Empty if all its text is ASCII.
    encoding: str
    # What the format could not hold.
    notes: list[Problem]


def write_library(trees: Sequence[Tree], encoding: str | None = None) -> Library:
    """Raises RecordError for a board not of 15 lines, or a text that `encoding` cannot hold.

    Without an encoding it keeps that of the trees' file, or takes a code page that holds the text.
    """
    for tree in trees:
        if tree.size != renlib.SIZE:
            raise RecordError("library_size", size=tree.size)
    is_plain = len(trees) == 1 and not as_moves(trees[0].setup, trees[0].turn)
    whole = trees[0] if is_plain else _merged(trees)
    characters: set[str] = set()
    has_pass = has_other_marks = False
    for _, node in whole.walk():
        has_pass |= node.move == PASS
        if node.comment or node.title or node.labels:
            characters.update(node.comment, node.title, *node.labels.values())
        if node.marks:
            has_other_marks |= dict(node.marks) != {node.move: Mark.CROSS}
    text = printable("".join(sorted(characters)))
    own = [tree.encoding for tree in trees[:1] if tree.encoding]
    encoding = _first_that_holds(text, [encoding] if encoding else [*own, *_CODE_PAGES])
    data = _written(whole.root, has_pass, encoding)
    notes = {
        "library_details": any(getattr(t, name) for t in trees for name in (*DETAILS, "rule")),
        "library_marks": has_other_marks,
        "setup_as_moves": any(tree.setup for tree in trees),
    }
    problems = [Problem(code) for code, applies in notes.items() if applies]
    return Library(data, "" if text.isascii() else encoding, problems)


def _merged(trees: Sequence[Tree]) -> Tree:
    """A library has one root, which is the empty board with black to move."""
    whole = Tree()
    for tree in trees:
        path = [whole.root]
        for move in as_moves(tree.setup, tree.turn):
            path = [path[0].child(move)]
        for depth, node in tree.walk():
            if node.move:
                path[depth:] = [path[depth - 1].child(node.move)]
            copy = path[depth]
            copy.add_comment(node.comment)
            copy.title, copy.is_start = copy.title or node.title, copy.is_start or node.is_start
            for point, label in node.labels.items():
                copy.set_label(point, label)
            for point, mark in node.marks.items():
                copy.set_mark(point, mark)
    return whole


def _first_that_holds(text: str, encodings: list[str]) -> str:
    for encoding in encodings:
        try:
            data = text.encode(encoding)
        except UnicodeEncodeError as error:
            missing = text[error.start]
        else:
            # A zero would end the text, as it does in UTF-16.
            if 0 not in data:
                return encoding
            missing = text
    raise RecordError("cannot_encode", text=missing, encoding=encoding_name(encodings[-1]))


def _written(root: Node, has_pass: bool, encoding: str) -> bytes:
    firsts = list(_entries(root))
    # As RenLib does, so that its older versions open what needs no root.
    only_centre = [_byte(node.move) for node, *_ in firsts] == [renlib.CENTRE]
    needs_root = has_pass or not only_centre or bool(root.comment or root.title or root.is_start)
    data = bytearray(renlib.SIGNATURE + bytes([3, 4 * needs_root]) + b"\xff" * 10)
    stack = [(root, "", 0)] if needs_root else firsts
    while stack:
        node, label, flags = stack.pop()
        following = list(_entries(node))
        comment = _comment(node)
        flags |= (
            renlib.IS_LEAF * (not following)
            | renlib.MARKED * (node.move in node.marks)
            | renlib.COMMENT * bool(comment)
            | renlib.START * node.is_start
            | renlib.EXTENDED * bool(label)
        )
        data += bytes((_byte(node.move), flags))
        if label:
            data += bytes((0, renlib.BOARD_TEXT))
        for text in filter(None, (comment, label)):
            encoded = text.replace("\n", "\r\n").encode(encoding)
            data += encoded + bytes(2 - len(encoded) % 2)
        stack += reversed(following)
    return bytes(data)


def _entries(parent: Node) -> Iterator[tuple[Node, str, int]]:
    """What follows a node, with the label and first flags of each. A lone label takes a node."""
    labels: dict[Move | None, str] = {}
    for point, text in parent.labels.items():
        if label := printable(text):
            labels[point] = label
    entries = [(child, labels.pop(child.move, ""), 0) for child in parent.children]
    entries += [(Node(point), label, renlib.NO_MOVE) for point, label in labels.items()]
    for count, (node, label, flags) in enumerate(entries, 1):
        yield node, label, flags | renlib.HAS_SIBLING * (count < len(entries))


def _comment(node: Node) -> str:
    if not (node.comment or node.title):
        return ""
    title, body = printable(node.title), printable(node.comment)
    if title and body.partition("\n")[0] == title:
        body = body.partition("\n")[2]
    return f"{title}{renlib.END_OF_TITLE.decode()}{body}" if body else title


def _byte(move: Move | None) -> int:
    return 16 * (renlib.SIZE - 1 - move.row) + move.column + 1 if isinstance(move, Point) else 0
