import re
from typing import Final, Literal, NamedTuple

from games.rules.errors import MalformedMoveError

_NOTATION = re.compile(r"([a-z])([1-9][0-9]?)", re.ASCII | re.IGNORECASE)

PASS: Final = "pass"


class Point(NamedTuple):
    """An intersection, counted from 0 at the bottom left: `h8` is `Point(7, 7)`."""

    column: int
    row: int

    @classmethod
    def parse(cls, text: str) -> "Point":
        match = _NOTATION.fullmatch(text)
        if match is None:
            raise MalformedMoveError(f"{text!r} is not a point such as 'h8'")
        return cls(ord(match[1].lower()) - ord("a"), int(match[2]) - 1)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


Move = Point | Literal["pass"]


def parse_move(move: Point | str) -> Move:
    if isinstance(move, Point):
        return move
    return PASS if move.lower() == PASS else Point.parse(move)
