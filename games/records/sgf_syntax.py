"""SGF's brackets and properties, as programs really write them.

sgfmill's parser refuses a property such as `5A`, ends a value at a stray `]`, and merges the moves
that share a node. So only its rules for escapes are used.
"""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from games.records.limits import MAX_DEPTH, MAX_PARTS
from games.records.problems import RecordError
from games.records.record import require_few_parts
from games.records.text import fold, printable

# From Python 3.12, compiling one of its docstrings prints a warning among the converter's messages.
with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
    from sgfmill import sgf_grammar

SIGNATURE = re.compile(
    r"\(\s*+(?:;\s*+(?:[A-Z0-9]{1,20}\s*\[|[;()]|[\w.-]{1,40}\s*+;\s*+B\[)|(?:GM|FF|SZ)\[)", re.I
)
# Some programs do not escape `]`. After the true end of a value, the next bracket always opens. So
# a `]` is text if the next one closes too, or if it ends a pair and no property follows.
# Without the last alternative, which never matches, Python before 3.11.5 ends the repeat too late.
_VALUE = r"""\[(?:
      [^\\\[\]]++ | \\.?
    | \[[^\\\[\]]*+\](?![\s,]*+(?:[;()\[]|\Z|[A-Z0-9]\w*+\s*+\[|[a-z]{1,2}\[)) | \[
    | \](?=(?![\s,]*+[;()])[^\[\]]*+\])
    | (?!)
    )*+\]? | ［[^］]*+］?"""
_PIECE = re.compile(rf"{_VALUE} | [()（）] | [^\[［()（）]++", re.DOTALL | re.VERBOSE)
_TOKEN = re.compile(
    rf"(?P<value>{_VALUE}) | (?P<sign>[;；()（）]) | [^\s,，\[［;；()（）]++",
    re.DOTALL | re.VERBOSE,
)
_ROOT = re.compile(r"\(\s*+;\s*+(?:GM|FF|SZ|CA|AP)\[", re.IGNORECASE)

# A node's properties, in the order written, with one pair for each value.
Properties = list[tuple[str, str]]
Event = Properties | Literal["(", ")"]


class Game(NamedTuple):
    text: str
    line: int
    has_variations: bool
    is_closed: bool


def games_in(text: str, whole: bool = False) -> Iterator[Game]:
    """Unless the `whole` of each tree is wanted, the limits are those on its main line."""
    folded = fold(text)
    position, line = 0, 1
    while start := SIGNATURE.search(folded, position):
        line += text.count("\n", position, start.start())
        game = _cut_game(text, folded, start.start(), line, whole)
        yield game
        position = start.start() + len(game.text)
        line += game.text.count("\n")


def events(game: Game) -> Iterator[Event]:
    """Each node, and each bracket within the game's own, with the game's closing one."""
    node: Properties = []
    name, has_value, moves = "", True, 0
    for token in _TOKEN.finditer(game.text, 1):
        kind, text = token.lastgroup, token[0]
        if kind == "value" and name:
            if text[-1] not in "]］":
                break
            node.append((name, text[1:-1] if text[0] == "[" else fold(text[1:-1])))
            has_value = True
            moves += name in ("B", "W")
            if len(node) > MAX_PARTS:
                require_few_parts(len(node))
        elif kind == "value" or not (has_value or (text == ";" and _is_title(name, moves))):
            line = game.line + game.text.count("\n", 0, token.start())
            raise RecordError("unreadable", line=line, move=moves + 1, text=name or text)
        elif kind == "sign":
            if node:
                yield node
            node, name, has_value = [], "", True
            if text not in ";；":
                yield "(" if text in "(（" else ")"
        else:
            name, has_value = _name(text), False
            if not name:
                line = game.line + game.text.count("\n", 0, token.start())
                raise RecordError("unreadable", line=line, text=game.text[token.start() :][:100])
    if not game.is_closed:
        raise RecordError("unclosed")


def main_line(game: Game) -> list[Properties]:
    nodes = []
    for event in events(game):
        if event == ")":
            break
        if isinstance(event, list):
            nodes.append(event)
    if not game.is_closed:
        raise RecordError("unclosed")
    return nodes


def unescaped(value: str) -> str:
    is_plain = "\\" not in value and "\t" not in value
    return value if is_plain else str(sgf_grammar.text_value(value.encode()).decode())


def escaped(text: str) -> str:
    return str(sgf_grammar.escape_text(printable(text).encode()).decode())


def written(name: str, text: str) -> str:
    return f"{name}[{escaped(text)}]" if text else ""


@lru_cache(maxsize=256)
def _name(text: str) -> str:
    """Old versions allow `AddBlack` for `AB`. Empty for what cannot be a name."""
    name = fold(text)
    if not re.fullmatch(r"\w[\w.-]*", name):
        return ""
    if name.islower():
        return name.upper()
    short = re.sub("[a-z]", "", name)
    # A program's own `Winner` is not a move.
    return name if short in ("B", "W") and name not in (short, "Black", "White") else short


def _is_title(name: str, moves: int) -> bool:
    """Some programs put the time, with no property, in a node before the moves."""
    return not moves and name not in ("B", "W")


def _cut_game(text: str, folded: str, start: int, line: int, whole: bool) -> Game:
    depth = parts = 0
    on_main_line, has_variations, end = True, False, len(text)
    for match in _PIECE.finditer(text, start):
        first = folded[match.start()]
        if first == "(":
            # A game that was left open must not swallow the next as its variation.
            if depth and _ROOT.match(folded, match.start()):
                end = match.start()
                break
            depth += 1
            has_variations = not on_main_line
            if depth > MAX_DEPTH and not whole:
                raise RecordError("too_deep", limit=MAX_DEPTH)
        elif first == ")":
            depth -= 1
            on_main_line = False
            if not depth:
                end = match.end()
                break
        elif on_main_line and not whole:
            piece = folded[match.start() : match.end()]
            if first == "[":
                parts += 1 + piece.count("\n") + piece.count("\\")
            else:
                parts += piece.count(";") + len(piece.split(maxsplit=MAX_PARTS))
            require_few_parts(parts)
    return Game(text[start:end], line, has_variations, not depth)
