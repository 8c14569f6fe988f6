"""Gomotur's `.rec`: two names, then `x,y,milliseconds` from 0 at the top left."""

import re
from functools import partial
from itertools import islice

from games.records import psq
from games.records.limits import MAX_PARTS
from games.records.problems import Problem, RecordError
from games.records.record import Draft, Entry, Found, require_few_parts
from games.records.text import fold, numbered_lines
from games.rules import Point

SIGNATURE = re.compile(r"^[ \t]*[0-9]{1,2}[,; \t]+[0-9]{1,2}[,; \t]+[0-9]+[,; \t]*$", re.MULTILINE)


def find(text: str) -> Found:
    lines = list(islice(numbered_lines(text), MAX_PARTS + 1))
    require_few_parts(len(lines))
    start = next((at for at, (_, line) in enumerate(lines) if psq.MOVE.fullmatch(fold(line))), 0)
    # Without the names it may be a .psq that has lost its header, and those count from 1.
    if start < 2:
        raise RecordError("unknown_format")
    for number, line in lines[: start - 2]:
        yield Problem.of("skipped_line", line=number, text=line)
    yield Entry(None, partial(_read, lines[start - 2 :]))


def _read(lines: psq.Lines) -> Draft:
    (_, black), (number, white) = lines[:2]
    if fold(white).count(",") == 2 and re.search("[0-9]", fold(white)):
        raise RecordError("bad_move", line=number, move=1, text=white)
    draft = Draft(black=black, white=white, rows_from_top=True, refereed=True, likely_size=20)
    psq.add_moves(draft, lines[2:], first=0)
    # The middle of a board of 15. A stone beyond that board still makes it the usual one of 20.
    on_fifteen = all(max(move) < 15 for move in draft.moves if isinstance(move, Point))
    if draft.moves[:1] == [Point(7, 7)] and on_fifteen:
        draft.likely_size = 15
    return draft
