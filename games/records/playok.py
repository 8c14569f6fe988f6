"""PlayOK's text: tags as in PGN, then numbered pairs that alternate seats, not colours."""

import re
from functools import partial
from itertools import islice

from games.records.limits import MAX_MOVES
from games.records.notation import SCORES, add_move, words
from games.records.problems import Problem, RecordError
from games.records.record import DRAW, Draft, Entry, Found, parse_size, require_few_parts
from games.records.text import fold, numbered_lines
from games.rules import Colour, Rule

SIGNATURE = re.compile(
    r'^[ \t]*\[[a-z]{1,20}[ \t,]+"|\b2\. ?[a-o]\d\d?[ ,]+(black|white)[ ,]+3\.'
    r"|--[ ,]+4\. ?(black|white)",
    re.IGNORECASE | re.MULTILINE,
)
_TAG = re.compile(r'\[ *([A-Za-z]+)[\s,]+"(.*)" *\]')
_MOVE_TEXT = re.compile(r"[0-9]+[.,] ?([a-z][0-9]|--)", re.IGNORECASE)
_GOMOKU_TYPES = ("60", "61")

_Lines = list[tuple[int, str]]


def find(text: str) -> Found:
    tags: dict[str, str] = {}
    body: _Lines = []
    start, ended = 0, False
    for number, line in numbered_lines(text):
        folded = fold(line)
        tag = _TAG.match(folded)
        opens = bool(tag or folded.startswith("[") or _MOVE_TEXT.match(folded))
        if not opens and (ended or not start):
            yield Problem.of("skipped_line", line=number, text=line)
            continue
        if ended or (tag and (body or tag[1].lower() in tags)):
            yield Entry(start, partial(_read, tags, body))
            tags, body, start, ended = {}, [], 0, False
        start = start or number
        require_few_parts(len(tags) + len(body))
        if tag:
            tags[tag[1].lower()] = line[slice(*tag.span(2))]
        elif body or not folded.startswith("["):
            body.append((number, line))
            ended = folded.rstrip(",; ").endswith(tuple(SCORES))
        else:
            # The game's other tags still belong to it.
            tags[f"unreadable {number}"] = line
    if start:
        yield Entry(start, partial(_read, tags, body))


def _read(tags: dict[str, str], body: _Lines) -> Draft:
    for name, line in tags.items():
        if name.startswith("unreadable "):
            raise RecordError("unreadable", line=int(name.split()[1]), text=line)
    known = {name: value for name, value in tags.items() if value.strip() not in ("?", "-")}
    draft = Draft(likely_rule=Rule.STANDARD, event=known.get("event", ""))
    draft.date = fold(known.get("date", "")).replace(".", "-")
    if "gametype" in known:
        kind, _, rest = fold(known["gametype"]).partition(",")
        if kind.strip() not in _GOMOKU_TYPES:
            raise RecordError("other_game", text=known["gametype"])
        draft.rule, draft.size = Rule.STANDARD, parse_size(rest.split(",")[0]) if rest else None
    score, swapped = _read_turns(draft, body)
    seats = known.get("black", ""), known.get("white", "")
    draft.black, draft.white = seats[::-1] if swapped else seats
    draft.result = SCORES.get(score or fold(known.get("result", "")).strip(), "")
    if swapped and draft.result not in ("", DRAW):
        draft.result = Colour(draft.result).other.value
    return draft


def _read_turns(draft: Draft, body: _Lines) -> tuple[str, bool]:
    """Adds the moves. Returns the closing score, and whether the first seat ended as white."""
    found = (word for number, line in body for word in words(line, number))
    turns = list(islice((word for word in found if word.kind != "number"), 2 * MAX_MOVES))
    score = turns.pop().text if turns and turns[-1].kind == "score" else ""
    swapped = False
    for index, word in enumerate(turns):
        seat = Colour.of_ply(index)
        if word.kind == "colour" and len(draft.moves) <= 5:
            swapped = word.text != seat
            continue
        if word.text == "--":
            before_choice = index + 1 < len(turns) and turns[index + 1].kind == "colour"
            to_move = (seat.other if swapped else seat) is Colour.of_ply(len(draft.moves))
            # A game can also end while a colour is being chosen.
            cut_short = index == 5 == len(turns) - 1 and len(draft.moves) == 5
            if before_choice or cut_short or not to_move:
                continue
        add_move(draft, word)
    return score, swapped
