"""Reads a file into rows that are ready to store. The site runs this in a helper process."""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from games.records import renlib
from games.records.limits import MAX_BYTES, MAX_UNPACKED_BYTES
from games.records.problems import Problem, RecordError
from games.records.reading import ReadGame, read_files
from games.records.record import Record
from games.records.sources import Source, is_zip
from games.records.text import encoding_name, one_line
from games.rules import Rule

_GAMES_A_PIECE = 20
_CHARACTERS_A_PIECE = 50_000
_MOST_PROBLEMS_LISTED = 1000
_MOST_RESULTS_LISTED = 10
_SAMPLES_AN_ENCODING, _LONGEST_SAMPLE = 6, 30


@dataclass
class Prepared:
    """Few objects, so that the server unpickles it quickly and parses a piece at a time."""

    # JSON. `refusal` alone if the file is refused; else `problems`, `unread`, `notes`, `assumed`,
    # `samples`, `undecided`, `more_undecided` and `repeated`.
    report: str
    # Each game's fingerprint with its weight, in the file's order.
    weights: dict[str, int] = field(default_factory=dict)
    # Each is a JSON list of the columns of some games.
    pieces: list[str] = field(default_factory=list)
    # By fingerprint.
    origins: dict[str, str] = field(default_factory=dict)


def require_within_limits(files: Sequence[tuple[str, bytes]]) -> None:
    """What can be refused before it is stored. Among several files, a large one stops no other."""
    is_packed = any(is_zip(data) or renlib.is_library(Source(name, data)) for name, data in files)
    most = MAX_UNPACKED_BYTES if is_packed or len(files) > 1 else MAX_BYTES
    if sum(len(data) for _, data in files) > most:
        code = "too_large_unpacked" if len(files) > 1 else "too_large"
        raise RecordError(code, limit=most // 10**6)


def prepare(
    data: bytes,
    name: str,
    rule: str | None,
    size: int | None,
    encoding: str | None = None,
    more_files: Sequence[tuple[str, int]] = (),
) -> Prepared:
    """`more_files` has the name and length of each file that follows the first in `data`."""
    stream = io.BytesIO(data)
    first = (name, len(data) - sum(length for _, length in more_files))
    files = [(name, stream.read(length)) for name, length in (first, *more_files)]
    try:
        reading = read_files(files, Rule(rule) if rule else None, size, encoding)
    except RecordError as error:
        return Prepared(json.dumps({"refusal": asdict(error.problem)}))
    rows: dict[str, dict[str, Any]] = {}
    for game in reading.games:
        row: dict[str, Any] = columns(game.record) | {
            "stated_result": game.draft.result,
            "rows_from_top": game.draft.rows_from_top,
            "refereed": game.draft.refereed,
            "origin": _origin(game, rule, size),
        }
        rows.setdefault(row["fingerprint"], row)
    notes = (note for record in reading.records for note in record.notes)
    assumed = {note.describe(): note for note in notes if note.code.startswith("assumed")}
    undecided = [
        game.locate(note)
        for game in reading.games
        for note in game.record.notes
        if note.code == "result_depends"
    ]
    report = {
        "problems": _as_json(reading.problems[:_MOST_PROBLEMS_LISTED]),
        "unread": len(reading.problems),
        "notes": _as_json(reading.notes),
        "assumed": _as_json(list(assumed.values())),
        "samples": _samples(reading.games),
        "undecided": _as_json(undecided[:_MOST_RESULTS_LISTED]),
        "more_undecided": len(undecided[_MOST_RESULTS_LISTED:]),
        "repeated": len(reading.games) - len(rows),
    }
    weights = {key: row["weight"] for key, row in rows.items()}
    origins = {key: row["origin"] for key, row in rows.items()}
    return Prepared(json.dumps(report), weights, _pieces(list(rows.values())), origins)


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


def _origin(game: ReadGame, rule: str | None, size: int | None) -> str:
    """The same for the same game of the same file, in whatever encoding that is read."""
    place = json.dumps([game.source.name, game.number, rule, size]).encode()
    return hashlib.sha256(game.source.digest + place).hexdigest()


def _samples(games: list[ReadGame]) -> dict[str, list[str]]:
    """Some names or comments as read in each code page, for the reader to judge the guess by."""
    samples: dict[str, dict[str, None]] = {}
    for game in games:
        if not (codec := game.source.legacy_encoding):
            continue
        record, found = game.record, samples.setdefault(encoding_name(codec), {})
        for text in (record.black, record.white, record.event, *record.comments.values()):
            if len(found) < _SAMPLES_AN_ENCODING and not text.isascii():
                found[one_line(text)[:_LONGEST_SAMPLE]] = None
    return {name: list(found) for name, found in samples.items() if found}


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
