"""SGF's points with nothing around them: `hhiggh` or `hh ig gh`, with rows from the top."""

import re

from games.records.limits import MAX_MOVES
from games.records.problems import RecordError
from games.records.record import Draft
from games.records.text import fold
from games.rules import Point

_LINE = re.compile(r"[\s,;\"]*+(?:[a-t]{6,}+|(?:[a-t]{2}[\s,;]++){2,}[a-t]{0,2})[\s,;\"]*+")
_NEAR = 2


def is_game(line: str) -> bool:
    """A word such as "championship" has the right letters too, but its points lie far apart."""
    if not _LINE.fullmatch(fold(line).lower()):
        return False
    points = [_point(pair) for pair in _pairs(line)[:20] if len(pair) == 2]
    near = sum(
        any(0 < max(abs(a.column - b.column), abs(a.row - b.row)) <= _NEAR for b in points[:at])
        for at, a in enumerate(points)
    )
    return 3 * near >= 2 * (len(points) - 1)


def read(line: str, result: str) -> Draft:
    draft = Draft(rows_from_top=True, result=result)
    for number, pair in enumerate(_pairs(line), 1):
        if len(pair) < 2:
            raise RecordError("bad_move", move=number, text=pair)
        draft.moves.append(_point(pair))
    return draft


def _pairs(line: str) -> list[str]:
    letters = re.sub("[^a-t]+", "", fold(line).lower())
    return re.findall("..?", letters[: 2 * (MAX_MOVES + 1)])


def _point(pair: str) -> Point:
    return Point(*(ord(letter) - ord("a") for letter in pair))
