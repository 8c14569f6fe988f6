"""The words of a written game, such as `1. h8 i9 2. j7 1-0`."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from games.records.limits import MAX_MOVES
from games.records.problems import RecordError
from games.records.record import DRAW, Draft
from games.records.text import fold
from games.rules import PASS, Point

SCORES = {"1-0": "black", "0-1": "white", "1/2-1/2": DRAW, "½-½": DRAW, "*": ""}

_SEPARATORS = r"""\s,;|"'()\[\]"""
_WORD = re.compile(
    rf"""(?P<score>(?:1-0|0-1|1/2-1/2|½-½|\*)(?![0-9-]))
    | (?P<pass>pass|--(?!-))
    | (?P<colour>black|white)
    | (?P<point>[a-z](?:[1-9][0-9]?|0[1-9])(?![0-9]))
    | (?P<number>[0-9]{{1,4}})(?:[.):]+|(?=[{_SEPARATORS}]|$))
    | [{_SEPARATORS}.]+ | ->? | →
    | (?P<other>[^{_SEPARATORS}]+)""",
    re.VERBOSE,
)


class Word(NamedTuple):
    kind: str
    text: str
    line: int | None

    @property
    def is_move(self) -> bool:
        return self.kind in ("point", "pass")


def words(text: str, line: int | None = None) -> Iterator[Word]:
    for match in _WORD.finditer(fold(text).lower()):
        if match.lastgroup:
            # A collection has the same few hundred words a million times.
            yield Word(match.lastgroup, sys.intern(match[match.lastgroup]), line)


def add_move(draft: Draft, word: Word) -> None:
    if not word.is_move:
        raise RecordError("bad_move", line=word.line, move=len(draft.moves) + 1, text=word.text)
    if len(draft.moves) == MAX_MOVES:
        raise RecordError("too_many_moves", limit=MAX_MOVES)
    text = word.text
    draft.moves.append(PASS if word.kind == "pass" else Point.parse(f"{text[0]}{int(text[1:])}"))
    if word.line:
        draft.lines.append(word.line)
