"""Checks that what is stored agrees with itself and with the rules. It only reads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from accounts.models import User
from games.models import Chapter, Game, ImportedGame, Solver, Tournament
from games.models.labels import Pace, Source
from games.upkeep.audit.explorer import imported_move_faults, tally_faults
from games.upkeep.audit.games import game_faults
from games.upkeep.audit.learning import exercise_faults, solver_faults
from games.upkeep.audit.scores import score_faults
from games.upkeep.audit.slow_games import follow_faults, notification_faults, slow_game_faults
from games.upkeep.audit.studies import chapter_faults
from games.upkeep.audit.tournaments import tournament_faults

_GAMES_AT_A_TIME, _PLAYERS_AT_A_TIME = 200, 50


def faults() -> Iterator[str]:
    yield from _in_batches(Game.objects.all(), _GAMES_AT_A_TIME, game_faults)
    slow = Game.objects.filter(pace=Pace.SLOW).select_related("black", "white")
    yield from _in_batches(slow, _GAMES_AT_A_TIME, slow_game_faults)
    yield from notification_faults()
    yield from follow_faults()
    people = User.objects.exclude(kind=User.Kind.COMPUTER)
    yield from _in_batches(people, _PLAYERS_AT_A_TIME, score_faults)
    yield from _in_batches(Tournament.objects.all(), 1, tournament_faults)
    yield from _in_batches(Solver.objects.all(), _PLAYERS_AT_A_TIME, solver_faults)
    yield from exercise_faults()
    chapters = Chapter.objects.filter(study__isnull=False, filled_by="")
    yield from _in_batches(chapters, 1, chapter_faults)
    with _snapshot():
        found = list(tally_faults())
    yield from found
    explored = ImportedGame.objects.filter(explored=True).defer("comments")
    yield from _in_batches(explored, _GAMES_AT_A_TIME, imported_move_faults)
    unpaired = Game.objects.filter(source=Source.TOURNAMENT, pairing=None)
    for game_id in unpaired.values_list("pk", flat=True):
        yield f"game {game_id}: it is a tournament's, but no pairing names it"


def _in_batches(
    rows: QuerySet[Any], size: int, check: Callable[[list[Any]], Iterator[str]]
) -> Iterator[str]:
    rest = rows = rows.order_by("pk")
    while True:
        with _snapshot():
            batch = list(rest[:size])
            found = list(check(batch))
        yield from found
        if len(batch) < size:
            return
        rest = rows.filter(pk__gt=batch[-1].pk)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view, which holds up no writer. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
