"""Reads a file into rows that are ready to store. The site runs this in a helper process."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from typing import Any

from games.records.problems import Problem, RecordError
from games.records.reading import read
from games.records.record import Record
from games.rules import Rule

_GAMES_A_PIECE = 20
_CHARACTERS_A_PIECE = 50_000
_MOST_PROBLEMS_LISTED = 1000


@dataclass
class Prepared:
    """Few objects, so that the server unpickles it quickly and parses a piece at a time."""

    # JSON. `refusal` alone if the file is refused; else `problems`, `unread`, `notes`, `assumed`
    # and `repeated`.
    report: str
    # Each game's fingerprint with its weight, in the file's order.
    weights: dict[str, int] = field(default_factory=dict)
    # Each is a JSON list of the columns of some games.
    pieces: list[str] = field(default_factory=list)


def prepare(data: bytes, name: str, rule: str | None, size: int | None) -> Prepared:
    try:
        reading = read(data, name, Rule(rule) if rule else None, size)
    except RecordError as error:
        return Prepared(json.dumps({"refusal": asdict(error.problem)}))
    rows: dict[str, dict[str, Any]] = {}
    for game in reading.games:
        row: dict[str, Any] = columns(game.record) | {
            "stated_result": game.draft.result,
            "rows_from_top": game.draft.rows_from_top,
            "refereed": game.draft.refereed,
        }
        rows.setdefault(row["fingerprint"], row)
    notes = (note for record in reading.records for note in record.notes)
    assumed = {note.describe(): note for note in notes if note.code.startswith("assumed")}
    report = {
        "problems": _as_json(reading.problems[:_MOST_PROBLEMS_LISTED]),
        "unread": len(reading.problems),
        "notes": _as_json(reading.notes),
        "assumed": _as_json(list(assumed.values())),
        "repeated": len(reading.games) - len(rows),
    }
    weights = {key: row["weight"] for key, row in rows.items()}
    return Prepared(json.dumps(report), weights, _pieces(list(rows.values())))


def columns(record: Record) -> dict[str, Any]:
    """A record as the fields of an imported game."""
    names = ("black", "white", "event", "date", "copyright", "size", "result", "foul")
    return {name: getattr(record, name) for name in names} | {
        "rule": record.rule.value,
        "line": " ".join(record.moves),
        "comments": {str(count): text for count, text in record.comments.items()},
        "notes": [{"code": note.code, "details": note.details} for note in record.notes],
        "weight": len(record.copyright) + sum(map(len, record.comments.values())),
        "fingerprint": fingerprint(record),
    }


def fingerprint(record: Record) -> str:
    """Of what an SGF export keeps, so that a game is known again when it comes back.

    Fingerprints are stored, so a change here needs a migration that renews them.
    """
    comments = sorted((count, text.split()) for count, text in record.comments.items())
    game = [record.rule.value, record.size, record.placed_moves, record.result, comments]
    names = [record.black, record.white, record.event, record.date]
    return hashlib.sha256(json.dumps([game, names]).encode()).hexdigest()


def _as_json(problems: list[Problem]) -> list[dict[str, Any]]:
    return [asdict(problem) for problem in problems]


def _pieces(rows: list[dict[str, Any]]) -> list[str]:
    pieces: list[list[dict[str, Any]]] = []
    characters = 0
    for row in rows:
        if not pieces or len(pieces[-1]) == _GAMES_A_PIECE or characters > _CHARACTERS_A_PIECE:
            pieces.append([])
            characters = 0
        pieces[-1].append(row)
        characters += row["weight"] + len(row["line"])
    return [json.dumps(piece) for piece in pieces]
