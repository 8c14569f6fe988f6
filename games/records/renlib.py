"""Reads RenLib's `.lib`: a header, then the nodes depth first, as a point and flags each."""

import re
from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice

from games.records.limits import MAX_MOVES, MAX_TREE_BYTES
from games.records.problems import Problem, RecordError
from games.records.record import Draft
from games.records.sources import Source
from games.records.text import one_line, printable
from games.records.tree import Mark, Node, NodeCount, Tree
from games.rules import PASS, Point, Rule
from games.rules.point import Move

SIGNATURE = b"\xffRenLib\xff"
SIZE = 15
CENTRE = 0x78
END_OF_TITLE = b"\x08"

HAS_SIBLING, IS_LEAF, OLD_COMMENT, MARKED = 0x80, 0x40, 0x20, 0x10
COMMENT, START, NO_MOVE, EXTENDED = 0x08, 0x04, 0x02, 0x01
# In the second of the two bytes that follow EXTENDED.
BOARD_TEXT = 0x01

# A version and ten spare bytes. No point is FF, so a header that lacks some of them is told too.
_HEADER = re.compile(re.escape(SIGNATURE) + rb".{0,2}(?:\xff{1,10}|.{0,10})", re.DOTALL)
_HAS_MORE = OLD_COMMENT | COMMENT | EXTENDED
_FLAGS_WITH_MORE = re.compile(b"[%s]" % re.escape(bytes(f for f in range(256) if f & _HAS_MORE)))
_OLD_COMMENT = re.compile(rb"[\0-\x7f]*+.?", re.DOTALL)
# Old comments are in the Swedish variant of ASCII, and their last byte has its top bit set.
_SWEDISH = {code: chr(code & 0x7F) for code in range(256)}
_SWEDISH |= {ord(a) + top: b for a, b in zip("}{|][\\", "åäöÅÄÖ", strict=True) for top in (0, 0x80)}
_MOVES: dict[int, Move] = {
    16 * row + column + 1: Point(column, SIZE - 1 - row)
    for row in range(SIZE)
    for column in range(SIZE)
}
_MOVES[0] = PASS
_NODES_SAMPLED = 100_000
_TEXTS_SAMPLED = 20

# A node's move, flags, comment and board text.
_Written = tuple[Move, int, bytes, bytes]


def is_library(source: Source) -> bool:
    """The oldest have no header, and begin with the centre."""
    headless = source.has_suffix(".lib") and source.data[:1] == bytes([CENTRE])
    return headless or source.data.startswith(SIGNATURE)


def read_tree(source: Source, nodes: NodeCount) -> Tree:
    encoding = _settle_encoding(source, _all_texts(source.data, nodes))
    return _build(source, _nodes(source.data), encoding)


def main_line(source: Source) -> Draft:
    """It reads no further than a library's first nodes, however large that is."""
    if len(source.data) > MAX_TREE_BYTES:
        raise RecordError("too_large", limit=MAX_TREE_BYTES // 10**6)
    nodes = list(islice(_nodes(source.data), _NODES_SAMPLED))
    texts = (text for _, flags, *both in nodes for text in _encoded_texts(flags, *both))
    encoding = _settle_encoding(source, texts)
    tree = _build(source, iter(nodes), encoding, is_whole=len(nodes) < _NODES_SAMPLED)
    line = list(islice(tree.main_line(), MAX_MOVES + 2))
    draft = Draft(size=SIZE, likely_rule=Rule.RENJU)
    draft.moves = [node.move for node in line if node.move]
    draft.comments = {at: node.comment.strip() for at, node in enumerate(line) if node.comment}
    if any(len(node.children) > 1 for node in line) or len(nodes) == _NODES_SAMPLED:
        draft.notes.append(Problem("variations"))
    return draft


def _settle_encoding(source: Source, texts: Iterable[bytes]) -> str:
    """Libraries are merged from many people's, and one stray word must not spoil the guess."""
    distinct = dict.fromkeys(texts)
    longest = nlargest(_TEXTS_SAMPLED, distinct, key=len)
    return source.settle_encoding(b"\n".join(distinct), b"\n".join(longest))


def _build(source: Source, nodes: Iterator[_Written], encoding: str, is_whole: bool = True) -> Tree:
    tree = Tree(size=SIZE, encoding=source.legacy_encoding)
    parent, waiting, is_sibling_due = tree.root, [], False
    labels: dict[bytes, str] = {}
    for count, (move, flags, comment, label) in enumerate(nodes):
        if not count and move == PASS:
            node = tree.root
        elif flags & NO_MOVE and flags & IS_LEAF and not comment:
            # It only carries a label.
            node = Node()
        else:
            node = parent.child(move)
        if comment:
            _add_comment(node, comment, flags, encoding)
        if label:
            if label not in labels:
                labels[label] = one_line(label.decode(encoding, errors="replace"))
            if not isinstance(move, Point):
                node.add_comment(labels[label])
            elif labels[label]:
                parent.set_label(move, labels[label])
        if flags & MARKED and isinstance(move, Point):
            node.set_mark(move, Mark.CROSS)
        if flags & START:
            node.is_start = True
        if flags & HAS_SIBLING:
            waiting.append(parent)
        is_sibling_due = bool(waiting)
        parent = waiting.pop() if flags & IS_LEAF and waiting else node
    if is_sibling_due and is_whole:
        source.notes.append(Problem("library_cut"))
    return tree


def _add_comment(node: Node, data: bytes, flags: int, encoding: str) -> None:
    if flags & OLD_COMMENT:
        text = data.decode("latin-1").translate(_SWEDISH)
    else:
        text = data.decode(encoding, errors="replace")
    first, _, body = text.partition(END_OF_TITLE.decode())
    first, body = printable(first), printable(body)
    # Some programs put a whole comment where RenLib has its one line.
    if "\n" not in first:
        node.title = node.title or first
    node.add_comment(f"{first}\n{body}" if first and body else first or body)


def _nodes(data: bytes) -> Iterator[_Written]:
    """A stray last byte is ignored."""
    at, last = _start(data), len(data) - 1
    while at < last:
        move, flags = _MOVES.get(data[at]), data[at + 1]
        if move is None:
            raise RecordError("bad_library", byte=at)
        at, comment, label = _texts(data, at) if flags & _HAS_MORE else (at + 2, b"", b"")
        yield move, flags, comment, label


def _all_texts(data: bytes, nodes: NodeCount) -> Iterable[bytes]:
    """Those that are not ASCII. This quick pass also counts the nodes, before any is built."""
    texts: dict[bytes, None] = {}
    # Nodes and texts have even lengths, so every node's flags are among these.
    data = data[_start(data) :]
    odd_bytes = data[1::2]
    pair = 0
    while found := _FLAGS_WITH_MORE.search(odd_bytes, pair):
        nodes.add(found.end() - pair)
        end, comment, label = _texts(data, 2 * found.start())
        pair = end // 2
        if not (comment.isascii() and label.isascii()):
            texts |= dict.fromkeys(_encoded_texts(found[0][0], comment, label))
    nodes.add(max(0, len(odd_bytes) - pair))
    return texts


def _encoded_texts(flags: int, comment: bytes, label: bytes) -> list[bytes]:
    texts = [label] if flags & OLD_COMMENT else [*comment.split(END_OF_TITLE), label]
    return [text for text in texts if not text.isascii()]


def _start(data: bytes) -> int:
    header = _HEADER.match(data)
    return header.end() if header else 0


def _texts(data: bytes, at: int) -> tuple[int, bytes, bytes]:
    """Where the next node begins, and the comment and board text of the one at `at`."""
    flags, at = data[at + 1], at + 2
    has_label, comment, label = False, b"", b""
    if flags & EXTENDED:
        has_label = any(byte & BOARD_TEXT for byte in data[at + 1 : at + 2])
        at += 2
    if flags & OLD_COMMENT and (old := _OLD_COMMENT.match(data, at)):
        comment = old[0]
        at += len(comment) + len(comment) % 2
    elif flags & COMMENT:
        at, comment = _text(data, at)
    if has_label:
        at, label = _text(data, at)
    return at, comment, label


def _text(data: bytes, at: int) -> tuple[int, bytes]:
    """It ends with a zero, and is padded to an even length."""
    end = data.find(0, at)
    text = data[at:end] if end >= 0 else data[at:]
    return at + len(text) // 2 * 2 + 2, text
