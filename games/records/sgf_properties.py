"""What SGF's properties mean, for a main line and for a whole tree alike."""

import re
from collections.abc import Mapping
from functools import lru_cache

from games.records.record import DRAW, Draft, flipped, parse_size, result_named, rule_named
from games.records.sgf_syntax import Properties, unescaped
from games.records.text import fold, one_line
from games.rules import PASS, Colour, Point, Rule
from games.rules.point import Move

TEXTS = {"PB": "black", "PW": "white", "EV": "event", "DT": "date", "CP": "copyright"}
COLOURS = {"B": Colour.BLACK, "W": Colour.WHITE}
SETUP = {"AB": Colour.BLACK, "AW": Colour.WHITE, "AE": None}

# Chinese sites write the fifth-move offers and the swap, which only renju has.
_OF_RENJU = {"5A", "SW"}
_GO_SIZES = (None, 9, 13, 19)
_SIGNS_OF_GO = {
    "KM": r".*[1-9].*",
    "HA": r"[2-9]",
    "RE": r"[bw]\+(?:[0-9]+\.[0-9]+|[2-9]|[0-9]{2,3})|.*[目子半].*",
    "RU": r"japanese|chinese|korean|aga|goe|ing|nz",
}
_PLAYERS = {"b": Colour.BLACK, "1": Colour.BLACK, "w": Colour.WHITE, "2": Colour.WHITE}


def first_values(nodes: list[Properties]) -> dict[str, str]:
    """Each property's text in the first node that has it."""
    values: dict[str, str] = {}
    for node in nodes:
        own: dict[str, list[str]] = {}
        for name, value in node:
            if name not in values and name not in COLOURS:
                own.setdefault(name, []).append(value)
        for name, texts in own.items():
            # `PB[[club][A]Ann]` is one name.
            text = "][".join(texts) if texts[0].startswith("[") else texts[0]
            values[name] = one_line(unescaped(text))
    return values


def details(values: Mapping[str, str]) -> Draft:
    draft = Draft(rows_from_top=True, rule=rule_named(values.get("RU", "")))
    if values.get("SZ"):
        draft.size = parse_size(values["SZ"])
    for name, field in TEXTS.items():
        setattr(draft, field, values.get(name, ""))
    draft.result = result_named(values.get("RE", ""))
    if _OF_RENJU & values.keys() and draft.size in (None, 15):
        draft.implied_rule = Rule.RENJU
    if values.get("GM", "1") == "1" and draft.size in _GO_SIZES:
        draft.signs_of_go = " ".join(
            f"{name}[{values[name]}]"
            for name, form in _SIGNS_OF_GO.items()
            if re.fullmatch(form, values.get(name, "")[:40].lower())
        )
    return draft


@lru_cache(maxsize=2048)
def move_named(value: str, size: int | None) -> Move | None:
    """With rows from the top, or None if it names no move."""
    letters = re.sub(r"[\s,]", "", fold(value).lower())
    if letters in ("", PASS) or (letters == "tt" and (size or 0) < 20):
        return PASS
    if re.fullmatch("[a-z]{2}", letters):
        return Point(*(ord(letter) - ord("a") for letter in letters))
    # As on the board's own edge, which some programs write.
    if size and re.fullmatch("[a-z][1-9][0-9]?", letters):
        return flipped(Point.parse(letters), size)
    return None


def points_named(value: str, size: int | None) -> list[Point] | None:
    """One point, or a rectangle such as `aa:cc`, with rows from the top."""
    corners = [move_named(corner, size) for corner in value.split(":", 1)]
    first, last = corners[0], corners[-1]
    if corners == [PASS]:
        return []
    if not (isinstance(first, Point) and isinstance(last, Point)):
        return None
    columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(first, last, strict=True))
    return [Point(column, row) for column in columns for row in rows]


def set_up(stones: dict[Point, Colour], name: str, points: list[Point]) -> None:
    for point in points:
        if colour := SETUP[name]:
            stones[point] = colour
        else:
            stones.pop(point, None)


def player_named(value: str) -> Colour | None:
    return _PLAYERS.get(fold(value).strip().lower()[:1])


def letters_of(move: Move, size: int) -> str:
    point = flipped(move, size)
    return "" if isinstance(point, str) else "".join(chr(ord("a") + at) for at in point)


def written_result(result: str) -> str:
    return {"black": "B+", "white": "W+", DRAW: "0"}.get(result, "")


def written_setup(stones: Mapping[Point, Colour], turn: Colour, size: int) -> str:
    lists = {
        name: "".join(f"[{letters_of(at, size)}]" for at in stones if stones[at] is colour)
        for name, colour in SETUP.items()
    }
    stated = "".join(name + values for name, values in lists.items() if values)
    return f"{stated}PL[{turn[0].upper()}]" if stones or turn is Colour.WHITE else ""
