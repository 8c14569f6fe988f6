"""Tells a file's format from its content, and reads every game that it can."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from games.records import bdt, moves, playok, psq, rec, rif, sgf
from games.records.judge import judge
from games.records.limits import MAX_BYTES, MAX_GAMES
from games.records.problems import Problem, RecordError
from games.records.record import Draft, Entry, Found, Record, require_few_parts
from games.records.text import decode, fold
from games.rules import Rule

_MOST_NOTES = 20
_SIGNATURE_WITHIN = 50_000


@dataclass(frozen=True)
class ReadGame:
    number: int
    draft: Draft
    record: Record


@dataclass
class Reading:
    games: list[ReadGame] = field(default_factory=list)
    # One for each game that could not be read.
    problems: list[Problem] = field(default_factory=list)
    # About the file as a whole. Each record has its own.
    notes: list[Problem] = field(default_factory=list)

    @property
    def records(self) -> list[Record]:
        return [game.record for game in self.games]


def read(data: bytes, name: str = "", rule: Rule | None = None, size: int | None = None) -> Reading:
    """Raises RecordError if the file as a whole is refused."""
    reading = Reading()
    for number, entry in enumerate(_entries(data, name, reading.notes), 1):
        try:
            draft = entry.read()
            reading.games.append(ReadGame(number, draft, judge(draft, rule, size)))
        except RecordError as error:
            line = error.problem.line or entry.line
            reading.problems.append(replace(error.problem, game=number, line=line))
    return reading


def _entries(data: bytes, name: str, notes: list[Problem]) -> list[Entry]:
    if len(data) > MAX_BYTES:
        raise RecordError("too_large", limit=MAX_BYTES // 10**6)
    if data.startswith(b"\xffRenLib\xff"):
        raise RecordError("unsupported", format="RenLib .lib")
    if data.startswith(b"PK\3\4"):
        raise RecordError("archive")
    # A .pos has no mark but its count of moves, which a text can match by chance.
    could_be_pos = len(data) > 1 and data[0] == len(data) - 1
    if could_be_pos and name.lower().endswith(".pos"):
        raise RecordError("unsupported", format=".pos")
    text, guessed = decode(data)
    if not text.strip():
        raise RecordError("empty")
    if guessed and guessed != "UTF-8":
        notes.append(Problem.of("assumed_encoding", encoding=guessed))
    entries: list[Entry] = []
    for count, found in enumerate(_reader_for(text, name)(text)):
        require_few_parts(count - len(entries))
        if isinstance(found, Entry):
            entries.append(found)
        elif len(notes) < _MOST_NOTES:
            notes.append(found)
        if len(entries) > MAX_GAMES:
            raise RecordError("too_many_games", limit=MAX_GAMES)
    if entries:
        return entries
    if could_be_pos:
        raise RecordError("unsupported", format=".pos")
    raise RecordError("unknown_format")


def _reader_for(text: str, name: str) -> Callable[[str], Found]:
    """The first signature decides, because a later one may be quoted in a comment."""
    readers: dict[int, Callable[[str], Found]] = {}
    folded = fold(text.lstrip()[:_SIGNATURE_WITHIN])
    for signature, find in (
        (sgf.SIGNATURE, sgf.find),
        (rif.SIGNATURE, rif.find),
        (psq.SIGNATURE, partial(psq.find, name=name)),
        (playok.SIGNATURE, playok.find),
        (bdt.SIGNATURE, bdt.find),
        (rec.SIGNATURE, rec.find),
    ):
        if match := signature.search(folded):
            readers.setdefault(match.start(), find)
    return readers[min(readers)] if readers else moves.find
