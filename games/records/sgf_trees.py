"""SGF with all its variations, comments, labels and marks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from string import ascii_lowercase

from games.records import sgf_properties as properties
from games.records.limits import MAX_GAMES, MAX_MOVES, MAX_NAME_LENGTH
from games.records.problems import Problem, RecordError
from games.records.record import flipped, size_that_holds
from games.records.setups import likely_turn
from games.records.sgf_properties import COLOURS, SETUP, TEXTS
from games.records.sgf_syntax import (
    Game,
    Properties,
    escaped,
    events,
    main_line,
    unescaped,
    written,
)
from games.records.text import one_line
from games.records.tree import DETAILS, Mark, Node, NodeCount, Tree
from games.rules import PASS, Colour, Point, Rule
from games.rules.point import Move

_MARKS = {"CR": Mark.CIRCLE, "MA": Mark.CROSS, "SQ": Mark.SQUARE, "TR": Mark.TRIANGLE}
# `M` is the third version's.
_MARKS_READ = _MARKS | {"M": Mark.CROSS}
_STONE = re.compile(r"(?:\b[BW]|\bA[BW]|\])\[([a-s]{2}|[a-s]t|t[a-s])\]")
_MOVES_A_LINE = 12


def read_trees(
    game: Game, rule: Rule | None, size: int | None, nodes: NodeCount, notes: list[Problem]
) -> list[Tree]:
    """One tree, and one more for each node that sets up stones after the start."""
    values = properties.first_values(main_line(game))
    draft = properties.details(values)
    rule, size = rule or draft.rule or draft.implied_rule, size or draft.size
    if size is None:
        letters = "".join({stone[1] for stone in _STONE.finditer(game.text)})
        size = size_that_holds(ord(max(letters, default="a")) - ord("a") + 1)
        if rule is not Rule.RENJU:
            notes.append(Problem.of("assumed_size", size=size))
    details = {name: getattr(draft, name) for name in DETAILS}
    first = Tree(size=size, rule=rule, name=values.get("GN", "")[:MAX_NAME_LENGTH], **details)
    builder = _Builder(first, nodes)
    for event in events(game):
        if isinstance(event, list):
            builder.add_node(event)
        elif event == "(":
            builder.open_variation()
        else:
            builder.close_variation()
    trees = builder.trees
    # A collection of problems has a bare root, with a set-up position in each variation.
    if len(trees) > 1 and not (first.root.children or first.root.comment or first.setup):
        trees = trees[1:]
    notes += map(Problem, builder.remarks)
    return trees


def write_trees(trees: Iterable[Tree]) -> bytes:
    """In UTF-8."""
    return "".join(piece for tree in trees for piece in _pieces(tree)).encode()


class _Builder:
    def __init__(self, tree: Tree, nodes: NodeCount) -> None:
        self.trees = [tree]
        # Codes, in the order that they arose.
        self.remarks: dict[str, None] = {}
        self._size, self._nodes = tree.size, nodes
        self._tree = tree
        # The nodes read to get here, from the first tree's root and through any later tree's.
        self._path = [tree.root]
        self._root_at = 0
        # Where each open variation began.
        self._forks: list[tuple[Tree, int, int]] = []
        # Comments of a variation before its first move, which would be lost among its parent's.
        self._preface: list[str] | None = None
        self._turn_is_known = False

    def open_variation(self) -> None:
        self._end_preface()
        self._forks.append((self._tree, self._root_at, len(self._path)))
        self._preface = []

    def close_variation(self) -> None:
        self._end_preface()
        if self._forks:
            self._tree, self._root_at, length = self._forks.pop()
            del self._path[length:]
            self._turn_is_known = True

    def add_node(self, node: Properties) -> None:
        if len(node) == 1 and node[0][0] in COLOURS:
            self._play(*node[0])
            return
        if any(name in SETUP and value.strip() for name, value in node):
            self._set_up(node)
        moves = [pair for pair in node if pair[0] in COLOURS]
        # In a node of one move, the rest is about that move wherever it is written.
        if len(moves) == 1:
            self._play(*moves[0])
        for name, value in node:
            if name not in COLOURS:
                self._annotate(name, value)
            elif len(moves) > 1:
                self._play(name, value)

    @property
    def _depth(self) -> int:
        return len(self._path) - 1 - self._root_at

    def _play(self, name: str, value: str) -> None:
        move, tree = _move(value, self._size), self._tree
        if move is None:
            raise RecordError("bad_move", move=self._depth + 1, text=value)
        self._nodes.add(1)
        if not tree.root.children:
            tree.turn = COLOURS[name]
        elif COLOURS[name] is not tree.colour_at(self._depth):
            self._nodes.add(1)
            self._path.append(self._path[-1].child(PASS))
            self.remarks["passes_added"] = None
        self._path.append(self._path[-1].child(move))
        if self._preface is not None:
            self._end_preface()

    def _set_up(self, node: Properties) -> None:
        if self._depth > MAX_MOVES:
            raise RecordError("too_many_moves", limit=MAX_MOVES)
        if self._depth or self._preface is not None or self._tree.root.children:
            self._begin_tree()
        tree = self._tree
        for name, value in node:
            if name in SETUP:
                points = self._points(value)
                if points is None:
                    raise RecordError("bad_move", move=1, text=value)
                properties.set_up(tree.setup, name, points)
        if not self._turn_is_known:
            tree.turn = likely_turn(tree.setup)

    def _begin_tree(self) -> None:
        if len(self.trees) == MAX_GAMES:
            raise RecordError("too_many_games", limit=MAX_GAMES)
        old = self._tree
        stones = dict(old.setup)
        for depth, node in enumerate(self._path[self._root_at + 1 :]):
            if isinstance(node.move, Point) and self._is_on_board(node.move):
                stones[node.move] = old.colour_at(depth)
        self._nodes.add(len(stones))
        self._tree = replace(old, setup=stones, root=Node())
        self.trees.append(self._tree)
        self._root_at, self._turn_is_known = len(self._path), False
        self._path.append(self._tree.root)
        self._end_preface()
        self.remarks["setups_split"] = None

    def _annotate(self, name: str, value: str) -> None:
        node = self._path[-1]
        if name in ("C", "GC"):
            if self._preface is None:
                node.add_comment(unescaped(value))
            else:
                self._preface.append(unescaped(value))
        elif name == "N":
            if self._preface is None:
                node.title = unescaped(value).replace("\n", " ")
            else:
                self._preface.append(unescaped(value))
        elif name == "HO":
            node.is_start = True
        elif name == "PL":
            turn = properties.player_named(value)
            if turn and not (self._depth or self._tree.root.children):
                self._tree.turn, self._turn_is_known = turn, True
        elif name in ("LB", "L"):
            place, _, text = value.partition(":")
            label = one_line(unescaped(text))
            if name == "L":
                label = ascii_lowercase[len(node.labels) % len(ascii_lowercase)]
            for point in self._annotated_points(place) if label else ():
                node.set_label(point, label)
        elif name in _MARKS_READ:
            for point in self._annotated_points(value):
                node.set_mark(point, _MARKS_READ[name])

    def _end_preface(self) -> None:
        for text in self._preface or ():
            self._path[-1].add_comment(text)
        self._preface = None

    def _annotated_points(self, value: str) -> list[Point]:
        points = self._points(value)
        if points is None:
            self.remarks["labels_dropped"] = None
        return points or []

    def _points(self, value: str) -> list[Point] | None:
        """None unless all are on the board."""
        if isinstance(point := _move(value, self._size), Point):
            points = [point]
        elif (from_top := properties.points_named(value, self._size)) is None:
            return None
        else:
            # Seven bytes can mark the whole board, so each point of a rectangle counts as a node.
            self._nodes.add(len(from_top))
            points = [Point(column, self._size - 1 - row) for column, row in from_top]
        return points if all(map(self._is_on_board, points)) else None

    def _is_on_board(self, point: Point) -> bool:
        return min(point) >= 0 and max(point) < self._size


def _move(value: str, size: int) -> Move | None:
    if move := _moves_by_letters(size).get(value):
        return move
    move = properties.move_named(value, size)
    return move and flipped(move, size)


@cache
def _moves_by_letters(size: int) -> dict[str, Move]:
    """So that a million nodes share a few hundred points."""
    return {letters: move for move, letters in _letters_by_move(size).items()}


@cache
def _letters_by_move(size: int) -> dict[Move, str]:
    moves: list[Move] = [PASS, *(Point(x, y) for x in range(size) for y in range(size))]
    return {move: properties.letters_of(move, size) for move in moves}


def _pieces(tree: Tree) -> Iterator[str]:
    root = {"GM": "4", "FF": "4", "CA": "UTF-8", "SZ": str(tree.size)}
    root |= {"RU": tree.rule.capitalize() if tree.rule else "", "GN": tree.name}
    root |= {name: getattr(tree, field) for name, field in TEXTS.items()}
    root["RE"] = properties.written_result(tree.result)
    yield "(;" + "".join(written(name, value) for name, value in root.items())
    # Sorted, because PostgreSQL does not keep the order of a chapter's stones.
    yield properties.written_setup(dict(sorted(tree.setup.items())), tree.turn, tree.size)
    letters = _letters_by_move(tree.size)
    names = "BW" if tree.turn is Colour.BLACK else "WB"
    # A node with its depth, or None for the end of a variation.
    stack: list[tuple[int, Node, bool] | None] = [None, (0, tree.root, False)]
    while stack:
        if (item := stack.pop()) is None:
            yield ")"
            continue
        depth, node, is_variation = item
        if node.move:
            before = "\n(" if is_variation else "\n" * (depth % _MOVES_A_LINE == 1)
            yield f"{before};{names[(depth - 1) % 2]}[{letters[node.move]}]"
        if node.comment or node.title or node.labels or node.marks or node.is_start:
            yield _annotations(node, letters)
        if len(node.children) == 1:
            stack.append((depth + 1, node.children[0], False))
        else:
            for child in reversed(node.children):
                stack += [None, (depth + 1, child, True)]
    yield "\n"


def _annotations(node: Node, letters: dict[Move, str]) -> str:
    labels = ((letters[at], escaped(text).replace(":", "\\:")) for at, text in node.labels.items())
    lists = {"LB": "".join(f"[{point}:{text}]" for point, text in labels)}
    for name, mark in _MARKS.items() if node.marks else ():
        lists[name] = "".join(f"[{letters[at]}]" for at in node.marks if node.marks[at] is mark)
    texts = written("N", node.title) + written("C", node.comment) + "HO[1]" * node.is_start
    return "".join(name + values for name, values in lists.items() if values) + texts
