"""Games a page at a time, by position in time: no page counts or skips rows."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import Q, QuerySet

from games.models import Game
from games.models.terms import ID_PATTERN

Sources = Sequence[QuerySet[Game]]
"""Sets of finished games to be merged, each of which one index yields in order."""


@dataclass(frozen=True)
class Cursor:
    """The games older than this one, or those newer."""

    ended_at: datetime
    game_id: str
    newer: bool = False

    @classmethod
    def at(cls, game: Game, newer: bool = False) -> "Cursor":
        assert game.ended_at is not None
        return cls(game.ended_at, game.id, newer)

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        """Raises ValueError for anything that `str` did not make."""
        parts = re.fullmatch(rf"([<>])([-\d:.T]+) ({ID_PATTERN})", urlsafe_b64decode(text).decode())
        if parts is None:
            raise ValueError(text)
        return cls(datetime.fromisoformat(parts[2]).replace(tzinfo=UTC), parts[3], parts[1] == ">")

    def __str__(self) -> str:
        moment = self.ended_at.astimezone(UTC).replace(tzinfo=None).isoformat()
        text = f"{'>' if self.newer else '<'}{moment} {self.game_id}"
        return urlsafe_b64encode(text.encode()).decode()

    def condition(self) -> Q:
        beyond = "gt" if self.newer else "lt"
        # The first part is implied by the second, but it is what lets an index start here.
        return Q((f"ended_at__{beyond}e", self.ended_at)) & (
            Q((f"ended_at__{beyond}", self.ended_at)) | Q((f"id__{beyond}", self.game_id))
        )


@dataclass(frozen=True)
class Page:
    games: list[Game]
    older: Cursor | None
    newer: Cursor | None


def page(sources: Sources, size: int, cursor: Cursor | None = None) -> Page:
    """Newest first."""
    backwards = cursor is not None and cursor.newer
    found = list(nearest(sources, size + 1, cursor).select_related("black", "white"))
    games, more = found[:size], len(found) > size
    if not games:
        return Page([], None, None)
    if backwards:
        games.reverse()
    has_older, has_newer = (True, more) if backwards else (more, cursor is not None)
    return Page(
        games,
        older=Cursor.at(games[-1]) if has_older else None,
        newer=Cursor.at(games[0], newer=True) if has_newer else None,
    )


def batches(sources: Sources, size: int) -> Iterator[list[Game]]:
    """All of them, newest first, read as they are asked for."""
    current = page(sources, size)
    while current.games:
        yield current.games
        if current.older is None:
            return
        current = page(sources, size, current.older)


def nearest(sources: Sources, count: int, cursor: Cursor | None = None) -> QuerySet[Game]:
    """The games next to the cursor, or the newest."""
    order = ("ended_at", "id") if cursor and cursor.newer else ("-ended_at", "-id")
    beyond = cursor.condition() if cursor else Q()
    heads = [source.filter(beyond).order_by(*order)[:count] for source in sources]
    if len(heads) == 1:
        return heads[0]
    # The database merges them, because its order of ids need not be Python's.
    ids = [key for head in heads for key in head.values_list("id", flat=True)]
    return Game.objects.filter(pk__in=ids).order_by(*order)[:count]
