"""Played and imported games, as records to export."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from accounts.models import User
from games.history.games import paging
from games.history.games import queries as history
from games.models import Game, ImportedGame
from games.play import results
from games.play.queries.games import games
from games.records.record import Record
from games.rules import Rule

_BATCH = 200

# Ids and records, with a query for each batch, so that a slow download holds nothing open.
Batches = Iterator[list[tuple[str, Record]]]


def imported_games(owner: User) -> QuerySet[ImportedGame]:
    return ImportedGame.objects.filter(owner=owner).order_by("-imported_at", "-id")


def record_by_id(game_id: str) -> Record | None:
    """As with a game's page, knowing the id is what admits someone."""
    if played := games().filter(pk=game_id).first():
        return record_of(played)
    imported = ImportedGame.objects.filter(pk=game_id).first()
    return imported.record if imported else None


def played_records(viewer: User | None, player: User) -> Batches:
    for batch in paging.batches(history.matching(viewer, history.GameFilter(player)), _BATCH):
        yield [(game.id, record_of(game)) for game in batch]


def imported_records(owner: User) -> Batches:
    older = Q()
    while batch := list(imported_games(owner).filter(older)[:_BATCH]):
        yield [(game.id, game.record) for game in batch]
        time, last = batch[-1].imported_at, batch[-1].id
        older = Q(imported_at__lt=time) | Q(imported_at=time, id__lt=last)


def record_of(game: Game) -> Record:
    return Record(
        rule=Rule(game.rule),
        size=game.size,
        moves=game.moves,
        result=results.as_in_a_record(game),
        black=game.black.username,
        white=game.white.username,
        date=game.started_at.date().isoformat(),
    )
