"""Tells a file's format from its content, and reads every game that it can."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from games.records import bdt, contest, moves, playok, pos, psq, rec, renlib, rif, sav, sgf
from games.records.judge import judge
from games.records.limits import MAX_BYTES, MAX_GAMES, MAX_UNPACKED_BYTES
from games.records.problems import Problem, RecordError
from games.records.record import Draft, Entry, Found, Record, require_few_parts
from games.records.sources import Source, unpack
from games.records.text import fold
from games.rules import Rule

_MOST_NOTES = 20
_SIGNATURE_WITHIN = 50_000
_NO_RECORD = ("empty", "unknown_format", "link_without_moves")


@dataclass(frozen=True)
class ReadGame:
    # Within its file.
    number: int
    draft: Draft
    record: Record
    source: Source

    def locate(self, problem: Problem) -> Problem:
        return self.source.locate(replace(problem, game=self.number))


@dataclass
class Remarks:
    # One for each game, or file among several, that could not be read.
    problems: list[Problem] = field(default_factory=list)
    # About a file as a whole. Each game has its own.
    notes: list[Problem] = field(default_factory=list)

    @contextmanager
    def of_file(self, source: Source) -> Iterator[None]:
        """Collects a file's notes. Among several files, one that is refused stops no other."""
        try:
            yield
        except RecordError as error:
            if not source.is_one_of_many or error.problem.code == "too_many_nodes":
                raise
            source.notes = [Problem("skipped_file")] if error.problem.code in _NO_RECORD else []
            if not source.notes:
                self.problems.append(source.locate(error.problem))
        for note in source.notes:
            # What was assumed is said once for all the files, however much else there is to say.
            is_assumption = note.code.startswith("assumed")
            located = note if is_assumption else source.locate(note)
            if (is_assumption or len(self.notes) < _MOST_NOTES) and located not in self.notes:
                self.notes.append(located)

    @contextmanager
    def of_game(self, source: Source, number: int, line: int | None) -> Iterator[None]:
        try:
            yield
        except RecordError as error:
            if error.problem.code == "too_many_nodes":
                raise
            problem = replace(error.problem, game=number, line=error.problem.line or line)
            self.problems.append(source.locate(problem))


@dataclass
class Reading(Remarks):
    games: list[ReadGame] = field(default_factory=list)

    @property
    def records(self) -> list[Record]:
        return [game.record for game in self.games]


def read(
    data: bytes,
    name: str = "",
    rule: Rule | None = None,
    size: int | None = None,
    encoding: str | None = None,
) -> Reading:
    """The main line of each game in a file or a zip. Raises RecordError if it is refused whole."""
    return read_files([(name, data)], rule, size, encoding)


def read_files(
    files: Sequence[tuple[str, bytes]],
    rule: Rule | None = None,
    size: int | None = None,
    encoding: str | None = None,
) -> Reading:
    reading = Reading()
    found: list[tuple[Source, int, Entry]] = []
    for source in unpack(files, encoding, MAX_UNPACKED_BYTES):
        with reading.of_file(source):
            found += [(source, *numbered) for numbered in enumerate(entries_in(source), 1)]
        if len(found) > MAX_GAMES:
            raise RecordError("too_many_at_once", limit=MAX_GAMES)
    if not (found or reading.problems):
        raise RecordError("unknown_format")
    for source, number, entry in found:
        with reading.of_game(source, number, entry.line):
            draft = entry.read()
            reading.games.append(ReadGame(number, draft, judge(draft, rule, size), source))
    return reading


def entries_in(source: Source) -> list[Entry]:
    if renlib.is_library(source):
        draft = renlib.main_line(source)
        return [Entry(None, lambda: draft)]
    if len(source.data) > MAX_BYTES:
        raise RecordError("too_large", limit=MAX_BYTES // 10**6)
    if pos.is_position(source):
        return [Entry(None, partial(pos.read, source.data))]
    if not source.text.strip():
        raise RecordError("empty")
    entries: list[Entry] = []
    for count, found in enumerate(reader_for(source)(source.text)):
        require_few_parts(count - len(entries))
        if isinstance(found, Entry):
            entries.append(found)
        elif len(source.notes) < _MOST_NOTES:
            source.notes.append(found)
        if len(entries) > MAX_GAMES:
            raise RecordError("too_many_games", limit=MAX_GAMES)
    if not entries:
        raise RecordError("unknown_format")
    return entries


def reader_for(source: Source) -> Callable[[str], Found]:
    """The first signature decides, because a later one may be quoted in a comment."""
    readers: dict[int, Callable[[str], Found]] = {}
    folded = fold(source.text.lstrip()[:_SIGNATURE_WITHIN])
    for signature, find in (
        (sgf.SIGNATURE, sgf.find),
        (rif.SIGNATURE, rif.find),
        (psq.SIGNATURE, partial(psq.find, name=source.name)),
        (playok.SIGNATURE, playok.find),
        (bdt.SIGNATURE, bdt.find),
        (contest.SIGNATURE, contest.find),
        (sav.SIGNATURE, sav.find),
        (rec.SIGNATURE, rec.find),
    ):
        if match := signature.search(folded):
            readers.setdefault(match.start(), find)
    return readers[min(readers)] if readers else moves.find
