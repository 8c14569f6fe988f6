"""Trees as rows, and rows as trees. It uses no Django, so that a helper process can run it.

Rows cross between the processes as pieces of JSON, which are few objects to unpickle.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple

from games.learning.studies import position_keys
from games.records.problems import RecordError
from games.records.renlib_writing import write_library
from games.records.sgf_trees import write_trees
from games.records.tree import DETAILS, Mark, Node, Tree
from games.records.tree_reading import read_tree_files
from games.rules import Colour, Point, Rule
from games.rules.point import parse_move

COLUMNS = ("number", "parent", "move", "rank", "position", "comment", "marks")
MAX_NODES_IN_A_FILE = 500_000
_ROWS_IN_A_PIECE = 2000
_REMARKS_KEPT = 20


class Packed(NamedTuple):
    fields: dict[str, Any]
    """Of a `Chapter`."""
    pieces: list[str]
    """Each is a list of rows, with parents before their children."""


class Reading(NamedTuple):
    chapters: list[Packed]
    remarks: list[dict[str, Any]]
    """Each is a `Problem`. With no chapters, they say why."""


def read(files: Sequence[tuple[str, bytes]], rule: str, encoding: str) -> Reading:
    try:
        reading = read_tree_files(
            files,
            rule=Rule(rule) if rule else None,
            encoding=encoding or None,
            most_nodes=MAX_NODES_IN_A_FILE,
        )
    except RecordError as error:
        return Reading([], [asdict(error.problem)])
    remarks = [*reading.problems[:_REMARKS_KEPT], *reading.notes[:_REMARKS_KEPT]]
    return Reading([pack(tree) for tree in reading.trees], [asdict(remark) for remark in remarks])


def pack(tree: Tree) -> Packed:
    fields = {
        "name": tree.name or " – ".join(filter(None, (tree.black, tree.white))),
        "rule": tree.rule or "",
        "size": tree.size,
        "setup": {str(point): colour.value for point, colour in tree.setup.items()},
        "turn": tree.turn.value,
        "details": {n: str(value) for n in (*DETAILS, "encoding") if (value := getattr(tree, n))},
        "start": next((at for at, (_, node) in enumerate(tree.walk()) if node.is_start), 0),
    }
    rows, pieces, count = _rows(tree), [], 0
    while piece := list(islice(rows, _ROWS_IN_A_PIECE)):
        pieces.append(json.dumps(piece, ensure_ascii=False))
        count += len(piece)
    return Packed(fields | {"node_count": count, "next_node": count}, pieces)


def _rows(tree: Tree) -> Iterator[tuple[Any, ...]]:
    path: list[tuple[int, position_keys.Hashes]] = []
    for number, (depth, node) in enumerate(tree.walk()):
        turn = tree.colour_at(depth)
        if depth:
            parent, hashes = path[depth - 1]
            hashes ^= position_keys.of_stone(tree.size, node.move, turn.other)
        else:
            parent, hashes = None, position_keys.of_stones(tree.size, tree.setup.items())
        path[depth:] = [(number, hashes)]
        marks = {
            "title": node.title,
            "labels": {str(point): text for point, text in node.labels.items()},
            "marks": {str(point): mark.value for point, mark in node.marks.items()},
        }
        # Siblings come in order, so their numbers serve as ranks.
        move, position = str(node.move or ""), position_keys.key(hashes, turn)
        yield number, parent, move, number, position, node.comment, marks_text(marks)


def marks_text(marks: dict[str, Any]) -> str:
    given = {name: value for name, value in marks.items() if value}
    return json.dumps(given, ensure_ascii=False) if given else ""


def marks_in(text: str) -> dict[str, Any]:
    return {"title": "", "labels": {}, "marks": {}, **json.loads(text or "{}")}


def unpack(packed: Packed) -> Tree:
    """Rows whose parent is not among them are left out. The first row is the root."""
    fields = packed.fields
    tree = Tree(
        name=fields["name"],
        rule=Rule(fields["rule"]) if fields["rule"] else None,
        size=fields["size"],
        setup={Point.parse(at): Colour(colour) for at, colour in sorted(fields["setup"].items())},
        turn=Colour(fields["turn"]),
        **fields["details"],
    )
    nodes: dict[int, Node] = {}
    ranks: dict[Node, int] = {}
    for piece in packed.pieces:
        for number, parent, move, rank, _, comment, marks in json.loads(piece):
            if nodes and parent not in nodes:
                continue
            node = Node(parse_move(move)) if nodes else tree.root
            if nodes:
                nodes[parent].children.append(node)
            nodes[number], ranks[node] = node, rank
            node.comment, node.is_start = comment, 0 < number == fields["start"]
            if marks:
                _annotate(node, marks_in(marks))
    for node in nodes.values():
        node.children.sort(key=ranks.__getitem__)
    return tree


def _annotate(node: Node, marks: dict[str, Any]) -> None:
    node.title = marks["title"]
    for point, text in marks["labels"].items():
        node.set_label(Point.parse(point), text)
    for point, mark in marks["marks"].items():
        node.set_mark(Point.parse(point), Mark(mark))


def write(chapters: Iterable[Packed], extension: str) -> bytes | dict[str, Any]:
    """The file, or else the `Problem` with it."""
    trees = [unpack(packed) for packed in chapters]
    try:
        return write_library(trees).data if extension == "lib" else write_trees(trees)
    except RecordError as error:
        return asdict(error.problem)
