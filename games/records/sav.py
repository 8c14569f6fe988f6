"""Yixin's `.sav`: the height, the width, a count, then `row column` from 0 at the top left."""

import re
from functools import partial

from games.records.limits import MAX_MOVES
from games.records.problems import RecordError
from games.records.record import Draft, Entry, Found, parse_size
from games.records.text import fold
from games.rules import Point

SIGNATURE = re.compile(
    r"\A[0-9]{1,2}\s++[0-9]{1,2}[ \t]*+\n\s*+[0-9]{1,3}[ \t]*+\n\s*+[0-9]+[ \t]+[0-9]"
)


def find(text: str) -> Found:
    yield Entry(None, partial(_read, text))


def _read(text: str) -> Draft:
    height, width, count, *numbers = fold(text).split(maxsplit=2 * MAX_MOVES + 3)
    draft = Draft(rows_from_top=True, size=parse_size(f"{width}x{height}"))
    for at in range(0, max(len(numbers), 2 * int(count)), 2):
        written = " ".join(numbers[at : at + 2])
        if not written:
            raise RecordError("unclosed")
        if not (point := re.fullmatch("([0-9]{1,2}) ([0-9]{1,2})", written)):
            raise RecordError("bad_move", move=len(draft.moves) + 1, text=written)
        draft.moves.append(Point(int(point[2]), int(point[1])))
    return draft
