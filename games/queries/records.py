"""Played and imported games, as records to export."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import Game, ImportedGame
from games.queries import history
from games.records.record import DRAW, Record
from games.rules import Rule

_BATCH = 200
_Row = TypeVar("_Row", Game, ImportedGame)

# Each record comes with the id of its game.
Batches = Iterator[list[tuple[str, Record]]]


def imported_games(owner: User) -> QuerySet[ImportedGame]:
    return ImportedGame.objects.filter(owner=owner).order_by("-imported_at", "-id")


def record_by_id(game_id: str) -> Record | None:
    """As with a game's page, knowing the id is what admits someone."""
    if played := history.games().filter(pk=game_id).first():
        return _record_of(played)
    imported = ImportedGame.objects.filter(pk=game_id).first()
    return imported.record if imported else None


def played_records(viewer: User | None, player: User) -> Batches:
    for games in _batches(history.finished_games(viewer, player), "ended_at"):
        yield [(game.id, _record_of(game)) for game in games]


def imported_records(owner: User) -> Batches:
    for games in _batches(imported_games(owner), "imported_at"):
        yield [(game.id, game.record) for game in games]


def _batches(games: QuerySet[_Row], time: str) -> Iterator[list[_Row]]:
    """A query for each batch, so that no cursor stays open while a slow client downloads."""
    games = games.order_by(f"-{time}", "-id")
    batch = list(games[:_BATCH])
    while batch:
        yield batch
        last = getattr(batch[-1], time)
        older = Q(**{f"{time}__lt": last}) | Q(**{time: last}, id__lt=batch[-1].id)
        batch = list(games.filter(older)[:_BATCH])


def _record_of(game: Game) -> Record:
    return Record(
        rule=Rule(game.rule),
        size=game.size,
        moves=game.moves,
        result=game.winner or (DRAW if game.is_scored else ""),
        black=game.black.username,
        white=game.white.username,
        date=game.started_at.date().isoformat(),
    )
