"""A game as the API tells of it. docs/api.md describes each field."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from rest_framework.utils.encoders import JSONEncoder

from games.history.games import paging
from games.models import Game, Move
from games.play.queries import messages
from games.play.queries.opening import named_opening_message, opening_choices
from games.play.ratings import queries as ratings

MEDIA_TYPE = "application/x-ndjson"
_BATCH = 100


def summary(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "table": game.table_id,
        **messages.terms(game),
        "black": game.black.username,
        "white": game.white.username,
        "moves": game.moves,
        "given": game.given,
        "named_opening": named_opening_message(game.size, game.moves),
        "opening_choices": opening_choices(game),
        "rating_changes": ratings.changes(game),
        "winner": game.winner or None,
        "reason": game.reason or None,
        "scored": game.is_scored,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
    }


def with_times(games: Sequence[Game]) -> list[dict[str, Any]]:
    """One query, however many games."""
    standing = Move.objects.filter(game__in=games, taken_back_at=None).exclude(action__contains=":")
    columns = ("game_id", "action", "player_id", "played_at", "spent_ms", "black_ms", "white_ms")
    rows = defaultdict(list)
    for row in standing.order_by("game_id", "number").values_list(*columns, named=True):
        rows[row.game_id].append(row)
    return [
        {**summary(game), "timed_moves": [_timed(game, row) for row in rows[game.id]]}
        for game in games
    ]


def _timed(game: Game, row: Any) -> dict[str, Any]:
    timed = row.black_ms is not None
    return {
        "move": row.action,
        "by": (game.black if row.player_id == game.black_id else game.white).username,
        "at": row.played_at,
        "seconds": row.spent_ms / 1000,
        "clocks": {"black": row.black_ms / 1000, "white": row.white_ms / 1000} if timed else None,
    }


def lines(sources: paging.Sources) -> Iterator[bytes]:
    for games in paging.batches(sources, _BATCH):
        records = with_times(games)
        yield "".join(f"{json.dumps(record, cls=JSONEncoder)}\n" for record in records).encode()
