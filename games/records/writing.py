from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from games.records import moves, psq, sgf
from games.records.archive import zipped
from games.records.record import Record


class Format(NamedTuple):
    write: Callable[[Record], str]
    extension: str
    media_type: str
    holds_many: bool = True


FORMATS = {
    "sgf": Format(sgf.write, "sgf", "application/x-go-sgf; charset=utf-8"),
    "psq": Format(psq.write, "psq", "text/plain; charset=utf-8", holds_many=False),
    "moves": Format(moves.write, "txt", "text/plain; charset=utf-8"),
}


def write_many(form: Format, batches: Iterable[list[tuple[str, Record]]]) -> Iterator[bytes]:
    """Named records as one file, or as a zip where the format holds a single game."""
    files = (
        [(f"{name}.{form.extension}", form.write(record).encode()) for name, record in batch]
        for batch in batches
    )
    if form.holds_many:
        return (b"".join(content for _, content in batch) for batch in files)
    return zipped(files)
