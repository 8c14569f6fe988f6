"""Storage for turns, which are most of all writes. Many share one commit, in plain SQL.

A table stays in memory between its turns. It is used again only if, under the table's lock, the
stored versions show that no other command or process has changed it.
"""

from collections import OrderedDict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter, itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from games.models import Game, Move
from games.models.terms import Terms
from games.play.locked_table import LockedTable
from games.play.queries.state import find_table, load_parts
from games.rules import Colour

_TABLES_KEPT = 5000
# These change only together with the table, and then the whole game is saved. Every other column
# of a game is written at each turn, so a new one needs no change here.
_FIXED_DURING_PLAY = {
    *(column.name for column in Terms._meta.fields),
    *("table", "black", "white", "given", "coached", "started_at", "ended_at", "winner", "reason"),
    *("opening_code", "explored"),
    *(f"{colour}_rating_{when}" for colour in Colour for when in ("before", "after")),
}
_GAME_COLUMNS = [f.attname for f in Game._meta.concrete_fields if f.name not in _FIXED_DURING_PLAY]
_MOVE_COLUMNS = [f.attname for f in Move._meta.concrete_fields if not f.primary_key]
_UPDATE_GAME = f"UPDATE games_game SET {' = %s, '.join(_GAME_COLUMNS)} = %s WHERE id = %s"
_INSERT_MOVE = (
    f"INSERT INTO games_move ({', '.join(_MOVE_COLUMNS)}) "
    f"VALUES ({', '.join(['%s'] * len(_MOVE_COLUMNS))})"
)
_game_values, _move_values = attrgetter(*_GAME_COLUMNS, "id"), itemgetter(*_MOVE_COLUMNS)

MoveRow = dict[str, Any]
"""A value for every column of `Move`, or the write fails. A model instance is slower to make."""

_kept: OrderedDict[str, "TurnTable"] = OrderedDict()


@dataclass
class TurnTable(LockedTable):
    """Holds back the two writes of an ordinary turn, to be sent with the other tables'."""

    moves: list[MoveRow] = field(default_factory=list)
    unsaved: Game | None = None

    def save_game(self, game: Game) -> None:
        # A swap or an ending changes the table too, and more of the game than a turn does.
        self.unsaved = None if self.table_changed else game
        if self.table_changed:
            super().save_game(game)


@contextmanager
def lock_for_turns(table_ids: Collection[str]) -> Iterator[dict[str, TurnTable]]:
    """Those of the tables that exist, in one transaction."""
    with transaction.atomic():
        locked_tables = {key: _load(key, versions) for key, versions in lock(table_ids).items()}
        yield locked_tables
        write(
            [locked.unsaved for locked in locked_tables.values() if locked.unsaved],
            [move for locked in locked_tables.values() for move in locked.moves],
        )
        for locked in locked_tables.values():
            locked.moves, locked.unsaved = [], None
        transaction.on_commit(lambda: _keep(locked_tables))


def lock(table_ids: Collection[str]) -> dict[str, tuple[int, int | None]]:
    """Lock these tables. Returns the version of each that exists, and its game's."""
    if not table_ids:
        return {}
    database, ids = connections[DEFAULT_DB_ALIAS], list(table_ids)
    wanted = f"t.id IN ({', '.join(['%s'] * len(ids))})"
    with database.cursor() as cursor:
        if database.features.has_select_for_update:
            # A statement of its own, or the read would see the games as they were before the wait.
            # "C" is the order in which Python sorts, and so in which other commands lock.
            cursor.execute(
                f"SELECT 1 FROM games_table t WHERE {wanted} "
                'ORDER BY t.id COLLATE "C" FOR NO KEY UPDATE',
                ids,
            )
        cursor.execute(
            "SELECT t.id, t.version, g.version FROM games_table t "
            f"LEFT JOIN games_game g ON g.id = t.game_id WHERE {wanted}",
            ids,
        )
        return {key: (table, game) for key, table, game in cursor.fetchall()}


def lock_open_tables() -> None:
    """There may be too many to name. On SQLite the transaction holds them already."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.features.has_select_for_update:
        with database.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM games_table WHERE closed_at IS NULL "
                'ORDER BY id COLLATE "C" FOR NO KEY UPDATE'
            )


def write(games: Collection[Game], moves: Collection[MoveRow] = ()) -> None:
    """Store what a turn can change of these games, whose tables are locked."""
    database = connections[DEFAULT_DB_ALIAS]
    adapt = database.ops.adapt_datetimefield_value
    updates, inserts = list(map(_game_values, games)), list(map(_move_values, moves))
    with database.cursor() as cursor:
        for statement, rows in ((_UPDATE_GAME, updates), (_INSERT_MOVE, inserts)):
            if rows:
                cursor.executemany(
                    statement,
                    [[adapt(v) if isinstance(v, datetime) else v for v in row] for row in rows],
                )


def _load(table_id: str, versions: tuple[int, int | None]) -> TurnTable:
    # Taken out, so that a table whose transaction fails is forgotten.
    locked = _kept.pop(table_id, None)
    if locked and locked.game and (locked.table.version, locked.game.version) == versions:
        locked.now = timezone.now()
        return locked
    table = find_table(table_id)
    assert table is not None
    return TurnTable(table, *load_parts(table), now=timezone.now())


def _keep(locked_tables: dict[str, TurnTable]) -> None:
    _kept.update({key: locked for key, locked in locked_tables.items() if locked.live_game})
    while len(_kept) > _TABLES_KEPT:
        _kept.popitem(last=False)
