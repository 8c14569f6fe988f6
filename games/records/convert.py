"""`gomoku convert`."""

import argparse
import json
import os
import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from games.records.limits import MAX_TREE_BYTES
from games.records.problems import RecordError
from games.records.reading import Reading, Remarks, read_files
from games.records.record import Record
from games.records.renlib_writing import write_library
from games.records.sgf_trees import write_trees
from games.records.text import codec_named, encoding_name
from games.records.tree import Tree, tree_of
from games.records.tree_reading import read_tree_files
from games.records.writing import FORMATS
from games.rules import Colour, Rule

_TREE_FORMATS = ("sgf", "lib")


def main(arguments: list[str]) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.variations and options.to not in _TREE_FORMATS:
        parser.error("only --to sgf and --to lib can hold --variations")
    if options.lib_encoding and options.to != "lib":
        parser.error("--lib-encoding needs --to lib: the other formats are written in UTF-8")
    if options.to == "lib" and sys.stdout.isatty():
        parser.error("a library is not text: send it to a file, with > FILE.lib")
    options.rule = options.rule and Rule(options.rule)
    try:
        files = [(name, _content(name)) for name in options.files]
        convert = _convert_trees if options.variations else _convert_games
        reading, output = convert(files, options)
    except RecordError as error:
        sys.exit(f"gomoku convert: {error}")
    _print(output)
    if reading.problems:
        sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gomoku convert",
        description="Convert SGF, RenLib .lib and .pos, Piskvork .psq and .rec, Yixin .sav, "
        "PlayOK text, RIF XML, .bdt, contest notation, move lists, links, or zips of these.",
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a record file, or - for standard input")
    add("--to", required=True, choices=["json", *FORMATS, "lib"])
    add("--rule", choices=list(map(str, Rule)), help="read under this rule set")
    add("--size", type=int, choices=Rule.FREESTYLE.sizes, metavar="9..20", help="on this board")
    add("--variations", action="store_true", help="keep the whole tree, with labels and marks")
    add("--encoding", type=_codec, metavar="NAME", help="of the file's text, such as gbk or big5")
    add("--lib-encoding", type=_codec, metavar="NAME", help="of the text that --to lib writes")
    return parser


def _codec(name: str) -> str:
    try:
        return codec_named(name)
    except LookupError:
        message = f"unknown encoding {name!r}: try utf-8, gbk, big5, shift_jis or cp1251"
        raise argparse.ArgumentTypeError(message) from None


def _content(name: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_TREE_BYTES + 1)
    except OSError as error:
        sys.exit(f"gomoku convert: {name}: {error.strerror}")


def _convert_games(
    files: list[tuple[str, bytes]], options: argparse.Namespace
) -> tuple[Remarks, bytes]:
    reading = read_files(files, options.rule, options.size, options.encoding)
    _report(reading, _remarks(reading, options.to))
    if not reading.games:
        return reading, b""
    if options.to != "lib":
        # As UTF-8, which the SGF declares, whatever the terminal's encoding.
        return reading, _written(reading.records, options.to).encode()
    trees = [
        replace(tree_of(game.record), encoding=game.source.legacy_encoding)
        for game in reading.games
    ]
    return reading, _library(trees, options.lib_encoding)


def _convert_trees(
    files: list[tuple[str, bytes]], options: argparse.Namespace
) -> tuple[Remarks, bytes]:
    reading = read_tree_files(
        files, rule=options.rule, size=options.size, encoding=options.encoding
    )
    _report(reading, [])
    if options.to == "lib" and reading.trees:
        return reading, _library(reading.trees, options.lib_encoding)
    return reading, write_trees(reading.trees)


def _library(trees: list[Tree], encoding: str | None) -> bytes:
    library = write_library(trees, encoding)
    for note in library.notes:
        print(note.describe(), file=sys.stderr)
    if library.encoding and not encoding:
        name = encoding_name(library.encoding)
        print(f"The text was written as {name}. Use --lib-encoding for another.", file=sys.stderr)
    return library.data


def _report(reading: Remarks, about_games: list[str]) -> None:
    lines = [note.describe() for note in reading.notes]
    if any(note.code in ("assumed_encoding", "damaged_text") for note in reading.notes):
        lines.append("Use --encoding if the names or comments look wrong.")
    for line in [*lines, *about_games, *(problem.describe() for problem in reading.problems)]:
        print(line, file=sys.stderr)


def _remarks(reading: Reading, to: str) -> list[str]:
    counts = Counter(note.describe() for record in reading.records for note in record.notes)
    shared = [text for text, count in counts.items() if count == len(reading.games)]
    remarks = list(shared)
    for game in reading.games:
        own = (note for note in game.record.notes if note.describe() not in shared)
        remarks += [game.locate(note).describe() for note in own]
    codes = {note.code for record in reading.records for note in record.notes}
    if codes & {"assumed_rule", "assumed_size"}:
        remarks.append("Use --rule or --size to change what was assumed.")
    if to == "psq" and len(reading.games) > 1:
        remarks.append("Piskvork reads one game a file: split the output at each header line.")
    return remarks


def _written(records: list[Record], to: str) -> str:
    if to != "json":
        return "".join(map(FORMATS[to].write, records))
    return "[\n" + ",\n".join(json.dumps(_as_json(record)) for record in records) + "\n]\n"


def _as_json(record: Record) -> dict[str, object]:
    game: dict[str, object] = {
        "rule": record.rule,
        "size": record.size,
        "moves": record.listed_moves,
        "winner": record.result if record.result in tuple(Colour) else None,
    }
    if record.moves_set_up:
        tree = tree_of(record)
        stones = {
            side.value: [str(at) for at in tree.setup if tree.setup[at] is side] for side in Colour
        }
        game["setup"] = {**stones, "turn": tree.turn, "moves": record.moves_set_up}
    return game


def _print(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
