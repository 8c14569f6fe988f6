"""A game as a file tells it, and as the rules have judged it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from games.records.limits import MAX_PARTS
from games.records.problems import Problem, RecordError
from games.records.text import fold
from games.rules import PASS, Point, Rule
from games.rules.point import Move

DRAW: Final = "draw"

_RULE_NAMES = {
    Rule.CARO: "caro",
    Rule.FREESTYLE: "free ?-?style|fastgame|[无無]禁",
    Rule.STANDARD: "standard(?! renju)|gomoku",
    Rule.RENJU: r"renju|\brif\b|soosyrv|taraguchi|tarannikov|yamaguchi|sakata"
    "|[连連]珠|有禁|山口|索索夫|塔拉|五手.打|рэндзю",
}
# Gomocup's codes are sums of bits. The bit 2, for a game that goes on after five, is ignored.
_RULE_CODES = {0: Rule.FREESTYLE, 1: Rule.STANDARD, 4: Rule.RENJU, 5: Rule.RENJU}
_RULE_CODES |= {8: Rule.CARO, 9: Rule.CARO}
_RESULT_NAMES = {
    "black": r"b(lack)?(\+.*| w[io]ns?\b.*)?|(黑|黒|先手)[^白]*[胜勝]ち?|白[^黑]*[负負]|1[-:]0",
    "white": r"w(hite)?(\+.*| w[io]ns?\b.*)?|(白|后手|後手)[^黑]*[胜勝]ち?|黑[^白]*[负負]|0[-:]1",
    DRAW: r"0|draw|jigo|和[棋局]?|平[局手]|[满滿満]局|1/2-1/2|½-½",
}


@dataclass(kw_only=True)
class Details:
    black: str = ""
    white: str = ""
    event: str = ""
    date: str = ""
    copyright: str = ""
    # By the number of moves played so far.
    comments: dict[int, str] = field(default_factory=dict)
    # A colour, "draw", or empty where it is not known.
    result: str = ""
    notes: list[Problem] = field(default_factory=list)

    @property
    def moves_set_up(self) -> int:
        """How many of the first moves stand for a set-up position that needed passes."""
        notes = (note for note in self.notes if note.code == "setup_with_passes")
        return next((int(note.details["count"]) for note in notes), 0)


@dataclass(kw_only=True)
class Draft(Details):
    """What a file says. `rule` and `size` are None where it is silent."""

    moves: list[Move] = field(default_factory=list)
    # The line of each move, where the format has lines.
    lines: list[int] = field(default_factory=list)
    # Such rows can be named only once the size is known.
    rows_from_top: bool = False
    rule: Rule | None = None
    size: int | None = None
    # One that the file shows without naming it. It holds unless the moves break it.
    implied_rule: Rule | None = None
    likely_rule: Rule = Rule.FREESTYLE
    likely_size: int = 15
    # A tournament manager ends a game at a move on a taken point, or when black cannot block.
    refereed: bool = False
    # How many of the first moves stand for stones that were set up, whose order is free.
    unordered: int = 0
    # What in the file suggests a game of Go, such as `KM[6.5]`.
    signs_of_go: str = ""


@dataclass(kw_only=True)
class Record(Details):
    rule: Rule
    size: int
    moves: list[str]
    # An illegal last move, which lost the game. It is not among `moves`.
    foul: str = ""

    @property
    def listed_moves(self) -> list[str]:
        return [*self.moves, self.foul] if self.foul else self.moves

    @property
    def placed_moves(self) -> list[str]:
        """With a forbidden last move, but without one on a taken point."""
        return self.moves if self.foul in self.moves else self.listed_moves


class Entry(NamedTuple):
    """One game of a file, found but not yet read, so that games can be counted cheaply."""

    line: int | None
    read: Callable[[], Draft]


# A reader finds the games of a text, and may remark on what lies between them.
Found = Iterator[Entry | Problem]


def require_few_parts(count: int) -> None:
    if count > MAX_PARTS:
        raise RecordError("too_long", limit=MAX_PARTS)


def rule_named(name: str) -> Rule | None:
    name = fold(name).lower().strip()
    if re.fullmatch("[0-9]{1,2}", name):
        return _RULE_CODES.get(int(name) & ~2)
    return next((rule for rule, words in _RULE_NAMES.items() if re.search(words, name)), None)


def result_named(name: str) -> str:
    name = fold(name).lower().strip()[:40]
    return next((result for result, form in _RESULT_NAMES.items() if re.fullmatch(form, name)), "")


def size_that_holds(reach: int) -> int:
    """The least usual board with that many lines."""
    return next((size for size in (15, 19) if size >= reach), 20)


def parse_size(text: str, line: int | None = None) -> int:
    match = re.fullmatch(r"\s*([0-9]{1,2})(?:\s*[x×:]\s*\1)?\s*", fold(text).lower())
    if match is None or int(match[1]) not in Rule.FREESTYLE.sizes:
        raise RecordError("bad_size", line=line, text=text)
    return int(match[1])


def flipped(move: Move, size: int) -> Move:
    """Turns rows from the top into rows from the bottom, and back."""
    return Point(move.column, size - 1 - move.row) if isinstance(move, Point) else PASS
