"""China's computer games contest: `{[C5][black][white][result][when][event];B(H,8);W(I,9)}`."""

import re
from functools import partial
from itertools import chain, pairwise

from games.records.limits import MAX_MOVES
from games.records.problems import RecordError
from games.records.record import Draft, Entry, Found, result_named
from games.records.text import fold
from games.rules import Colour, Point, Rule

_POINT = r"\(\s*+(?P<column>[a-z])\s*+,\s*+(?P<row>[0-9]{1,2})\s*+\)"
_START = re.compile(r"\{\s*+[\[{]\s*+(?P<game>[a-z][a-z0-9]{1,5})\s*+[\]}](?=\s*+[\[;])", re.I)
SIGNATURE = re.compile(rf"{_START.pattern}|\bB\s*+{_POINT}", re.IGNORECASE)
_FIELD = re.compile(r"\s*+(?:\[((?:[^\[\]]++|\[[^\[\]]*+\]){0,20})\]|([^\[\];{}()]++)(?=\[))")
_PART = re.compile(
    rf"""(?P<colour>[bw])\s*+{_POINT} | (?P<name>[a-z]++)\s*+\[(?P<value>[^\]]*+)\]
    | (?P<end>\}}) | [^\s;,{{}}][^;\n]{{0,40}}""",
    re.IGNORECASE | re.VERBOSE,
)
_FIELDS = 5
_SIDE = re.compile(r"(?:\s+|(?<=[^\0-\x7f]))[BW]$")
_DATE = re.compile(r"[0-9]{4}[-./年][0-9]{1,2}[-./月][0-9]{1,2}日?")


def find(text: str) -> Found:
    folded = fold(text)
    first = SIGNATURE.search(folded)
    if first is None:
        return
    # Some programs write the moves alone.
    later = (start.start() for start in _START.finditer(folded, first.end()))
    position, line = 0, 1
    for start, end in pairwise(chain([first.start()], later, [len(text)])):
        line += text.count("\n", position, start)
        position = start
        yield Entry(line, partial(_read, text[start:end]))


def _read(text: str) -> Draft:
    folded, position = fold(text), 0
    draft = Draft(likely_rule=Rule.RENJU, size=15)
    if start := _START.match(folded):
        if start["game"].upper() != "C5":
            raise RecordError("other_game", text=start["game"])
        fields: list[str] = []
        position = start.end()
        while field := _FIELD.match(folded, position):
            position = field.end()
            if len(fields) < _FIELDS:
                fields.append(text[slice(*field.span(field.lastindex or 0))].strip())
        _add_details(draft, fields)
    for part in _PART.finditer(folded, position):
        number = len(draft.moves) + 1
        if part["end"]:
            break
        if part["name"]:
            if part["name"].upper() == "C":
                draft.comments[number - 1] = text[slice(*part.span("value"))]
        elif not part["colour"]:
            raise RecordError("bad_move", move=number, text=part[0])
        elif part["colour"].lower() != Colour.of_ply(number - 1)[0]:
            raise RecordError("out_of_turn", move=number)
        elif number > MAX_MOVES:
            raise RecordError("too_many_moves", limit=MAX_MOVES)
        else:
            draft.moves.append(Point(ord(part["column"].lower()) - ord("a"), int(part["row"]) - 1))
    return draft


def _add_details(draft: Draft, fields: list[str]) -> None:
    black, white, result, when, draft.event = fields + [""] * (_FIELDS - len(fields))
    draft.black, draft.white = _SIDE.sub("", black), _SIDE.sub("", white)
    draft.result = result_named(result)
    draft.date = date[0] if (date := _DATE.search(fold(when))) else when
