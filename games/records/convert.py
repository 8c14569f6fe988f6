"""`gomoku convert`."""

import argparse
import json
import os
import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from games.records.limits import MAX_BYTES
from games.records.problems import RecordError
from games.records.reading import Reading, read
from games.records.record import Record
from games.records.writing import FORMATS
from games.rules import Colour, Rule


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    try:
        piped = options.file == "-"
        with nullcontext(sys.stdin.buffer) if piped else Path(options.file).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        reading = read(data, options.file, options.rule and Rule(options.rule), options.size)
    except OSError as error:
        sys.exit(f"gomoku convert: {options.file}: {error.strerror}")
    except RecordError as error:
        sys.exit(f"gomoku convert: {error}")
    for remark in _remarks(reading, options.to):
        print(remark, file=sys.stderr)
    if reading.games:
        _print(_written(reading.records, options.to))
    if reading.problems:
        sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gomoku convert",
        description="Convert SGF, .psq, .rec, PlayOK text, RIF XML, .bdt or move lists.",
    )
    parser.add_argument("file", metavar="FILE", help="a record file, or - for standard input")
    parser.add_argument("--to", required=True, choices=["json", *FORMATS])
    parser.add_argument("--rule", choices=list(map(str, Rule)), help="read under this rule set")
    sizes = Rule.FREESTYLE.sizes
    parser.add_argument("--size", type=int, choices=sizes, metavar="9..20", help="on this board")
    return parser


def _remarks(reading: Reading, to: str) -> list[str]:
    remarks = [note.describe() for note in reading.notes]
    counts = Counter(note.describe() for record in reading.records for note in record.notes)
    shared = [text for text, count in counts.items() if count == len(reading.games)]
    remarks += shared
    for game in reading.games:
        own = (note for note in game.record.notes if note.describe() not in shared)
        remarks += [replace(note, game=game.number).describe() for note in own]
    codes = {note.code for record in reading.records for note in record.notes}
    if codes & {"assumed_rule", "assumed_size"}:
        remarks.append("Use --rule or --size to change what was assumed.")
    if to == "psq" and len(reading.games) > 1:
        remarks.append("Piskvork reads one game a file: split the output at each header line.")
    return remarks + [problem.describe() for problem in reading.problems]


def _written(records: list[Record], to: str) -> str:
    if to != "json":
        return "".join(map(FORMATS[to].write, records))
    games = (
        {
            "rule": record.rule,
            "size": record.size,
            "moves": record.listed_moves,
            "winner": record.result if record.result in tuple(Colour) else None,
        }
        for record in records
    )
    return "[\n" + ",\n".join(map(json.dumps, games)) + "\n]\n"


def _print(text: str) -> None:
    """As UTF-8, which the SGF declares, whatever the terminal's encoding."""
    try:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
