"""A game with all its variations, whatever file it came from.

A line may be far deeper than Python's recursion limit, so nothing here recurses. Use `Tree.walk`
to compare, copy or pickle one: `==` is identity, and `copy` and `pickle` do recurse.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from games.records.problems import Problem, RecordError
from games.records.record import Record, require_few_parts
from games.records.setups import stones_of
from games.rules import PASS, Colour, Point, Rule
from games.rules.point import Move, parse_move

# Most nodes have no label or mark, and an empty dict for each would double a tree's size.
_NOTHING: Mapping[Point, Any] = MappingProxyType({})
_MOVES_QUOTED = 8

DETAILS = ("black", "white", "event", "date", "copyright", "result")


class Mark(StrEnum):
    CIRCLE = "circle"
    CROSS = "cross"
    SQUARE = "square"
    TRIANGLE = "triangle"


class Node:
    """A position, and the move that led to it. Colours alternate from the tree's `turn`."""

    __slots__ = ("children", "comment", "is_start", "labels", "marks", "move", "title")

    def __init__(self, move: Move | None = None) -> None:
        # None only at the root.
        self.move = move
        # The first is the main line. No two have the same move.
        self.children: list[Node] = []
        self.comment = ""
        # SGF's name of a node, or RenLib's one-line comment, which also begins `comment`.
        self.title = ""
        # Shown in this position, so the label of a next move is here and not on that move's node.
        self.labels: Mapping[Point, str] = _NOTHING
        self.marks: Mapping[Point, Mark] = _NOTHING
        # The position to show when the file is opened.
        self.is_start = False

    def child(self, move: Move) -> "Node":
        """The node after `move`, which is added if it is new."""
        for child in self.children:
            if child.move == move:
                return child
        self.children.append(child := Node(move))
        return child

    def add_comment(self, text: str) -> None:
        if text.strip() and text != self.comment:
            # Each addition copies all that came before.
            require_few_parts(len(self.comment))
            self.comment = f"{self.comment}\n{text}" if self.comment else text

    def set_label(self, point: Point, text: str) -> None:
        labels = self.labels if isinstance(self.labels, dict) else {}
        labels[point] = text
        self.labels = labels

    def set_mark(self, point: Point, mark: Mark) -> None:
        marks = self.marks if isinstance(self.marks, dict) else {}
        marks[point] = mark
        self.marks = marks


@dataclass(kw_only=True, eq=False)
class Tree:
    size: int = 15
    # None unless the file states it.
    rule: Rule | None = None
    # The stones on the board at the root, and who moves there.
    setup: dict[Point, Colour] = field(default_factory=dict)
    turn: Colour = Colour.BLACK
    root: Node = field(default_factory=Node)

    name: str = ""
    black: str = ""
    white: str = ""
    event: str = ""
    date: str = ""
    copyright: str = ""
    # A colour, "draw", or empty.
    result: str = ""
    # The codec of its file, unless that was Unicode.
    encoding: str = ""

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Each node with its number of moves, before its children, and the main line first."""
        stack = [(0, self.root)]
        while stack:
            depth, node = item = stack.pop()
            yield item
            for child in reversed(node.children):
                stack.append((depth + 1, child))

    def main_line(self) -> Iterator[Node]:
        """From the root."""
        node = self.root
        yield node
        while node.children:
            yield (node := node.children[0])

    def colour_at(self, depth: int) -> Colour:
        """Who moves after `depth` moves."""
        return self.turn.other if depth % 2 else self.turn


@dataclass
class NodeCount:
    """Of all the trees that are read together."""

    limit: int
    count: int = 0

    def add(self, nodes: int) -> None:
        self.count += nodes
        if self.count > self.limit:
            raise RecordError("too_many_nodes", limit=self.limit)


def tree_of(record: Record) -> Tree:
    """A game as a tree of one line."""
    moves, set_up = [parse_move(move) for move in record.placed_moves], record.moves_set_up
    tree = Tree(
        size=record.size,
        rule=record.rule,
        setup=stones_of(moves[:set_up]),
        turn=Colour.of_ply(set_up),
        **{name: getattr(record, name) for name in DETAILS},
    )
    node = tree.root
    for count in range(len(moves) + 1):
        if count > set_up:
            node = node.child(moves[count - 1])
        node.add_comment(record.comments.get(count, ""))
    return tree


def cut_impossible_moves(tree: Tree) -> Problem | None:
    """Removes moves on a stone or off the board, with all that follows them, and says so.

    Fives and forbidden points stay: a library shows those too, and may state no rule set.
    """
    lines = range(tree.size)
    free: set[Move | None] = {Point(column, row) for column in lines for row in lines}
    free -= set(tree.setup)
    path: list[Move | None] = []
    cuts, first = 0, None
    for depth, node in tree.walk():
        if len(path) > depth:
            free.update(path[depth:])
            del path[depth:]
        path.append(node.move)
        free.discard(node.move)
        free.add(PASS)
        for child in node.children:
            if child.move not in free:
                cuts += 1
                first = first or (depth + 1, [*path[1:][-_MOVES_QUOTED:], child.move])
                node.children = [other for other in node.children if other is not child]
    if first is None:
        return None
    return Problem.of("branch_cut", move=first[0], count=cuts, text=" ".join(map(str, first[1])))
