"""Storage for turns, which are most of all writes. Many share one commit, in plain SQL.

A room stays in memory between its turns. It is used again only if, under the table's lock, the
stored versions show that no other command or process has changed it.
"""

from collections import OrderedDict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from games.commands.room import Room
from games.models import Game, Table
from games.queries.state import load_parts

_ROOMS_KEPT = 5000
_TURN_COLUMNS = [
    "line",
    "to_act",
    "underway",
    "version",
    "turn_id",
    "black_ms",
    "white_ms",
    "turn_started_at",
    "deadline",
    "computer_due_at",
]
_UPDATE_GAME = f"UPDATE games_game SET {' = %s, '.join(_TURN_COLUMNS)} = %s WHERE id = %s"
_INSERT_MOVE = (
    "INSERT INTO games_move (game_id, number, action, player_id, played_at, spent_ms, "
    "black_ms, white_ms) VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
)

_kept: OrderedDict[str, "TurnRoom"] = OrderedDict()


@dataclass
class TurnRoom(Room):
    """Holds back the two writes of an ordinary turn, to be sent with the other rooms'."""

    moves: list[list[Any]] = field(default_factory=list)
    unsaved: Game | None = None

    def save_move(self, game: Game, action: str, player_id: int, spent_ms: int) -> None:
        number, clocks = len(game.match().history), (game.black_ms, game.white_ms)
        self.moves.append([game.id, number, action, player_id, self.now, spent_ms, *clocks])

    def save_game(self, game: Game) -> None:
        # A swap or an ending changes the table too, and more of the game than a turn does.
        self.unsaved = None if self.table_changed else game
        if self.table_changed:
            game.save()


@contextmanager
def locked_rooms(table_ids: Collection[str]) -> Iterator[dict[str, TurnRoom]]:
    """Those of the tables that exist, in one transaction."""
    database = connections[DEFAULT_DB_ALIAS]
    with transaction.atomic():
        stored = _lock(database, sorted(table_ids))
        rooms = {key: _room(key, versions) for key, versions in stored.items()}
        yield rooms
        _write(database, rooms.values())
        transaction.on_commit(lambda: _keep(rooms))


def _lock(database: BaseDatabaseWrapper, ids: list[str]) -> dict[str, tuple[int, int | None]]:
    wanted = f"t.id IN ({', '.join(['%s'] * len(ids))})"
    with database.cursor() as cursor:
        if database.features.has_select_for_update:
            # Apart from the read, which would otherwise see the games as they were before the wait.
            cursor.execute(
                f"SELECT 1 FROM games_table t WHERE {wanted} ORDER BY t.id FOR NO KEY UPDATE", ids
            )
        cursor.execute(
            "SELECT t.id, t.version, g.version FROM games_table t "
            f"LEFT JOIN games_game g ON g.id = t.game_id WHERE {wanted}",
            ids,
        )
        return {key: (table, game) for key, table, game in cursor.fetchall()}


def _room(table_id: str, versions: tuple[int, int | None]) -> TurnRoom:
    # Taken out, so that a room whose transaction fails is forgotten.
    room = _kept.pop(table_id, None)
    if room and room.game and (room.table.version, room.game.version) == versions:
        room.now = timezone.now()
        return room
    table = Table.objects.get(pk=table_id)
    return TurnRoom(table, *load_parts(table), now=timezone.now())


def _write(database: BaseDatabaseWrapper, rooms: Collection[TurnRoom]) -> None:
    adapt = database.ops.adapt_datetimefield_value
    games = [
        [*(getattr(game, column) for column in _TURN_COLUMNS), game.id]
        for room in rooms
        if (game := room.unsaved)
    ]
    moves = [move for room in rooms for move in room.moves]
    with database.cursor() as cursor:
        for statement, rows in ((_UPDATE_GAME, games), (_INSERT_MOVE, moves)):
            if rows:
                cursor.executemany(
                    statement,
                    [[adapt(v) if isinstance(v, datetime) else v for v in row] for row in rows],
                )
    for room in rooms:
        room.moves, room.unsaved = [], None


def _keep(rooms: dict[str, TurnRoom]) -> None:
    _kept.update({key: room for key, room in rooms.items() if room.live_game})
    while len(_kept) > _ROOMS_KEPT:
        _kept.popitem(last=False)
