"""Piskvork's `.psq`: a header, `x,y,milliseconds` from 1 at the top left, then a trailer."""

import re
from functools import partial

from games.records.limits import MAX_GAMES, MAX_MOVES
from games.records.problems import Problem, RecordError
from games.records.record import (
    DRAW,
    Draft,
    Entry,
    Found,
    Record,
    flipped,
    parse_size,
    require_few_parts,
    rule_named,
)
from games.records.text import fold, numbered_lines, one_line
from games.rules import PASS, Point
from games.rules.point import parse_move

SIGNATURE = re.compile(r"^[ \t]*pi[sš]kvorky[ \t,]+([0-9][^,;\n]*)", re.IGNORECASE | re.MULTILINE)
MOVE = re.compile(r"(-?[0-9]{1,3})[,;\s]+(-?[0-9]{1,3})(?:[,;\s]+-?[0-9]+)?[,;\s]*")
_LEAGUE = re.compile(r"[0-9][,;\s]+([A-Za-z].*)")
_NUMBERS = re.compile(r"[-0-9,;\s]+")
_DAMAGED_MOVE = re.compile(r"[0-9]+\s*,.*|.*,\s*[0-9]+")
_GOMOCUP_NAME = re.compile(r"[0-9]+_[0-9]+_[0-9]+_([012])\.psq$", re.IGNORECASE)

Lines = list[tuple[int, str]]


def find(text: str, name: str = "") -> Found:
    games: list[Lines] = []
    for number, line in numbered_lines(text):
        if SIGNATURE.match(fold(line)):
            games.append([])
        if games:
            games[-1].append((number, line))
            require_few_parts(len(games[-1]))
            if len(games) > MAX_GAMES:
                break
        else:
            yield Problem.of("skipped_line", line=number, text=line)
    # Gomocup keeps the result in the name of the file. The trailer's digit is not the winner.
    named = _GOMOCUP_NAME.search(name) if len(games) == 1 else None
    result = (DRAW, "black", "white")[int(named[1])] if named else ""
    for lines in games:
        yield Entry(lines[0][0], partial(_read, lines, result))


def write(record: Record) -> str:
    lines = [f"Piskvorky {record.size}x{record.size}, 11:11, 0"]
    for move in record.listed_moves:
        point = flipped(parse_move(move), record.size)
        lines.append("0,0,0" if isinstance(point, str) else f"{point.column + 1},{point.row + 1},0")
    lines += [_name(record.black), _name(record.white), "-1", f"0,{record.rule.capitalize()}"]
    return "\r\n".join(lines) + "\r\n"


def add_moves(draft: Draft, lines: Lines, first: int) -> Lines:
    """Reads lines of coordinates that count from `first`, and returns those that follow them."""
    for number, line in lines:
        if not (match := MOVE.fullmatch(fold(line))):
            break
        if len(draft.moves) == MAX_MOVES:
            raise RecordError("too_many_moves", limit=MAX_MOVES)
        point = Point(int(match[1]) - first, int(match[2]) - first)
        draft.moves.append(PASS if point == (-1, -1) else point)
        draft.lines.append(number)
    rest = lines[len(draft.moves) :]
    # To stop at a damaged line would silently shorten the game.
    if rest and (
        any(MOVE.fullmatch(fold(line)) for _, line in rest)
        or (_DAMAGED_MOVE.fullmatch(fold(rest[0][1])) and not _LEAGUE.fullmatch(fold(rest[0][1])))
    ):
        raise RecordError("bad_move", line=rest[0][0], move=len(draft.moves) + 1, text=rest[0][1])
    return rest


def _read(lines: Lines, result: str) -> Draft:
    number, header = lines[0]
    fields = one_line(fold(header))[len("piskvorky") :].lstrip(", ")
    size = re.split("[,;]| (?=[0-9]+:)", fields)[0]
    draft = Draft(rows_from_top=True, refereed=True, result=result, size=parse_size(size, number))
    names = []
    for _, line in add_moves(draft, lines[1:], first=1):
        if league := _LEAGUE.fullmatch(fold(line)):
            draft.rule = rule_named(league[1])
        elif not _NUMBERS.fullmatch(fold(line)):
            names.append("" if line == "?" else line)
    if len(names) >= 2:
        draft.black, draft.white = names[:2]
    return draft


def _name(name: str) -> str:
    """The format has no escapes, so a name that would be read as something else is quoted."""
    name = one_line(name) or "?"
    syntax = (SIGNATURE.match, _NUMBERS.fullmatch, _LEAGUE.fullmatch, _DAMAGED_MOVE.fullmatch)
    return f'"{name}"' if any(matches(fold(name)) for matches in syntax) else name
