"""`.bdt`: `year,event=[black,white,result,moves,alt,swap]` on each line."""

import re
from functools import partial

from games.records.problems import Problem, RecordError
from games.records.record import DRAW, Draft, Entry, Found
from games.records.text import fold, numbered_lines
from games.rules import PASS, Point, Rule

SIGNATURE = re.compile(r"= ?\[[^,\n]{0,200},[^\n]{0,200}?, ?[-+=?fF]? ?,")
_GAME = re.compile(
    r"""(?:(?P<date>[0-9?]*)\ ?,)? (?P<event>[^\[]*) =\ ?\[
    (?P<black>[^,]*) , (?P<white>.{0,200}?) ,\ ?(?P<result>[-+=?fF]?)\ ?, (?P<moves>[^,\]]*+)
    (?:,[^\]]*+)? \] [,;\s]*""",
    re.VERBOSE,
)
_PART_OF_A_GAME = re.compile(r"= ?\[|[0-9A-Fa-f]{12}")
_LONGEST_LINE = 4000
# `f` and `F` occur too, in games that break off, and do not say who won.
_RESULTS = {"+": "black", "-": "white", "=": DRAW}


def find(text: str) -> Found:
    for number, line in numbered_lines(text):
        if _PART_OF_A_GAME.search(fold(line)):
            yield Entry(number, partial(_read, line))
        else:
            yield Problem.of("skipped_line", line=number, text=line)


def _read(line: str) -> Draft:
    game = _GAME.fullmatch(fold(line)) if len(line) <= _LONGEST_LINE else None
    if game is None:
        raise RecordError("unreadable", text=line)
    draft = Draft(likely_rule=Rule.RENJU, size=15, result=_RESULTS.get(game["result"], ""))
    draft.date = game["date"] or ""
    draft.event, draft.black, draft.white = (
        line[slice(*game.span(name))] for name in ("event", "black", "white")
    )
    for number, pair in enumerate(re.findall("..?", "".join(game["moves"].split())), 1):
        if not re.fullmatch("00|[1-9A-Fa-f]{2}", pair):
            raise RecordError("bad_move", move=number, text=pair)
        column, row = (int(digit, 16) - 1 for digit in pair)
        draft.moves.append(PASS if pair == "00" else Point(column, row))
    return draft
