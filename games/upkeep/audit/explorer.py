from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from games.learning.explorer import rows
from games.models import Game, ImportedGame, ImportedMove, MoveTally
from games.models.explorer import EVERYONE

_AT_A_TIME = 2000


def tally_faults() -> Iterator[str]:
    """Needs one moment's view. A checksum for each player saves keeping the rows in memory."""
    balance: Counter[int] = Counter()
    for game in _each(Game.objects.filter(explored=True)):
        if not rows.may_be_counted(game):
            yield f"game {game.pk}: the explorer counts it, but it is not public or has no result"
        result = rows.result_of(game)
        try:
            for key in rows.tallies_of(game):
                balance[key.player] += _checksum(key, result)
        except KeyError:
            yield f"game {game.pk}: the explorer counts it, but it has a move off the board"
    columns = ("pk", *rows.TallyKey._fields, "black", "draws", "white")
    for tally in _each(MoveTally.objects.values_list(*columns, named=True)):
        balance[tally.player] -= _checksum(tally[1:-3], tally[-3:])
    for player in sorted(player for player, left in balance.items() if left):
        whose = "the site" if player == EVERYONE else f"user {player}"
        yield f"explorer: the tallies of {whose} are not those of the games"


def imported_move_faults(games: list[ImportedGame]) -> Iterator[str]:
    columns = ("owner_id", "position", "move", "result")
    stored: dict[str, Counter[Any]] = defaultdict(Counter)
    moves = ImportedMove.objects.filter(imported__in=games)
    for game_id, *values in moves.values_list("imported", *columns):
        stored[game_id][tuple(values)] += 1
    for game in games:
        due = Counter(
            tuple(getattr(move, name) for name in columns) for move in rows.moves_of(game)
        )
        if stored[game.pk] != due:
            yield f"imported game {game.pk}: the explorer has other moves for it"


def _checksum(key: tuple[Any, ...], result: tuple[int, ...]) -> int:
    return sum(count * hash((column, *key)) for column, count in enumerate(result) if count)


def _each(found: QuerySet[Any, Any]) -> Iterator[Any]:
    rest = found = found.order_by("pk")
    while batch := list(rest[:_AT_A_TIME]):
        yield from batch
        rest = found.filter(pk__gt=batch[-1].pk)
