"""Reads any record file, or a zip of them, into trees."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePosixPath

from games.records import pos, renlib, sgf, sgf_properties, sgf_syntax, sgf_trees
from games.records.judge import judge
from games.records.limits import MAX_GAMES, MAX_NAME_LENGTH, MAX_NODES, MAX_TREE_BYTES
from games.records.problems import Problem, RecordError
from games.records.reading import Remarks, entries_in, reader_for
from games.records.record import Draft
from games.records.sources import Source, unpack
from games.records.text import one_line
from games.records.tree import NodeCount, Tree, cut_impossible_moves, tree_of
from games.rules import Rule

# Brackets and semicolons. A node with a label in a variation of its own has four.
_MOST_SIGNS_A_NODE = 6


@dataclass
class TreeReading(Remarks):
    trees: list[Tree] = field(default_factory=list)


def read_trees(
    data: bytes,
    name: str = "",
    *,
    rule: Rule | None = None,
    size: int | None = None,
    encoding: str | None = None,
    most_nodes: int = MAX_NODES,
) -> TreeReading:
    """A tree for each game or library. `rule`, `size` and `encoding` replace the file's own.

    In every tree, each move is on a free point of the board. No rule set is assumed or applied.
    Raises RecordError if the file is refused whole, as it is with more than `most_nodes` in all.
    """
    return read_tree_files(
        [(name, data)], rule=rule, size=size, encoding=encoding, most_nodes=most_nodes
    )


def read_tree_files(
    files: Sequence[tuple[str, bytes]],
    *,
    rule: Rule | None = None,
    size: int | None = None,
    encoding: str | None = None,
    most_nodes: int = MAX_NODES,
) -> TreeReading:
    """As `read_trees`, for several named files."""
    if any(len(data) > MAX_TREE_BYTES for _, data in files):
        raise RecordError("too_large", limit=MAX_TREE_BYTES // 10**6)
    reader = _Reader(rule, size, most_nodes)
    reading = reader.reading
    for source in unpack(files, encoding, MAX_TREE_BYTES):
        with reading.of_file(source):
            reader.add_file(source)
        if len(reading.trees) + len(reading.problems) > MAX_GAMES:
            raise RecordError("too_many_at_once", limit=MAX_GAMES)
    if not (reading.trees or reading.problems):
        raise RecordError("unknown_format")
    return reading


class _Reader:
    def __init__(self, rule: Rule | None, size: int | None, most_nodes: int) -> None:
        self.reading = TreeReading()
        self._rule, self._size, self._nodes = rule, size, NodeCount(most_nodes)

    def add_file(self, source: Source) -> None:
        if renlib.is_library(source):
            if self._size not in (None, renlib.SIZE):
                raise RecordError("library_size", size=self._size)
            tree = renlib.read_tree(source, self._nodes)
            self._keep(source, None, replace(tree, rule=self._rule))
        elif not pos.is_position(source) and reader_for(source) is sgf.find:
            self._add_sgf(source)
        else:
            for number, entry in enumerate(entries_in(source), 1):
                with self.reading.of_game(source, number, entry.line):
                    self._keep(source, number, self._tree_of(entry.read(), source.notes))

    def _add_sgf(self, source: Source) -> None:
        text, most = source.text, self._nodes.limit
        moves, signs = text.count(";B[") + text.count(";W["), sum(map(text.count, ";[("))
        if moves > most or signs > _MOST_SIGNS_A_NODE * most:
            raise RecordError("too_many_nodes", limit=most)
        games = list(islice(sgf_syntax.games_in(text, whole=True), MAX_GAMES + 1))
        if len(games) > MAX_GAMES:
            raise RecordError("too_many_games", limit=MAX_GAMES)
        for number, game in enumerate(games, 1):
            with self.reading.of_game(source, number, game.line):
                self._refuse_go(game)
                terms = self._rule, self._size
                for tree in sgf_trees.read_trees(game, *terms, self._nodes, source.notes):
                    self._keep(source, number, tree)

    def _refuse_go(self, game: sgf_syntax.Game) -> None:
        draft = sgf_properties.details(sgf_properties.first_values(sgf_syntax.main_line(game)))
        if draft.signs_of_go and not (self._rule or draft.rule):
            try:
                judge(sgf.read(game), size=self._size)
            except RecordError as error:
                raise RecordError("go_game", text=draft.signs_of_go) from error

    def _tree_of(self, draft: Draft, notes: list[Problem]) -> Tree:
        record = judge(draft, self._rule, self._size)
        self._nodes.add(len(record.placed_moves))
        tree, codes = tree_of(record), {note.code for note in record.notes}
        if "assumed_rule" in codes:
            tree.rule = None
        if "result_depends" in codes:
            tree.result = draft.result
        notes += [note for note in record.notes if note.code in ("assumed_size", "result_depends")]
        return tree

    def _keep(self, source: Source, number: int | None, tree: Tree) -> None:
        if tree.rule and tree.size not in tree.rule.sizes:
            raise RecordError("size_for_rule", rule=tree.rule, size=tree.size)
        if cut := cut_impossible_moves(tree):
            self.reading.problems.append(source.locate(replace(cut, game=number)))
        if source.is_one_of_many:
            tree.name = tree.name or one_line(PurePosixPath(source.name).stem)[:MAX_NAME_LENGTH]
        tree.encoding = source.legacy_encoding
        self.reading.trees.append(tree)
