"""Counting games, after they have ended. A game's row is locked while it is counted, and marked."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games.learning.explorer import queries, rows
from games.models import Game, ImportedGame, ImportedMove, MoveTally

_AT_A_TIME = 8
_LATELY = timedelta(minutes=1)
# Four ids, each with a space after it.
_SAMPLE_CHARACTERS = 4 * 13
# The ORM can overwrite a row that it collides with, but cannot add to it.
_ADD = f"""
    INSERT INTO games_movetally AS tally
        (player, position, colour, opening, move, black, draws, white, samples)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (player, position, colour, opening, move) DO UPDATE SET
        black = tally.black + excluded.black,
        draws = tally.draws + excluded.draws,
        white = tally.white + excluded.white,
        samples = substr(excluded.samples || tally.samples, 1, {_SAMPLE_CHARACTERS})
"""

Change = tuple[rows.TallyKey, tuple[int, ...], str]


@transaction.atomic
def count_some_games(most: int = _AT_A_TIME) -> bool:
    """Returns whether there were any. A game that has just ended waits behind no older ones."""
    waiting = queries.uncounted_games().order_by("ended_at")
    waiting = waiting.select_for_update(skip_locked=True, no_key=True)
    latest = waiting.filter(ended_at__gt=timezone.now() - _LATELY)
    games = list(latest[:most]) or list(waiting[:most])
    players = {key for game in games for key in (game.black_id, game.white_id)}
    bots = set(User.objects.filter(pk__in=players, is_bot=True).values_list("pk", flat=True))
    counted = [
        game
        for game in games
        if rows.may_be_counted(game) and bots.isdisjoint((game.black_id, game.white_id))
    ]
    _add(change for game in counted for change in _changes(game))
    for explored, marked in ((True, set(counted)), (False, set(games) - set(counted))):
        Game.objects.filter(pk__in=[game.pk for game in marked]).update(explored=explored)
    return bool(games)


@transaction.atomic
def count_some_imports(most: int = _AT_A_TIME) -> bool:
    """Returns whether there were any. One whose terms were changed is counted afresh."""
    waiting = queries.uncounted_imports().order_by("-imported_at")
    waiting = waiting.select_for_update(skip_locked=True, no_key=True, of=["self"])
    games = list(waiting.only("owner", "rule", "size", "line", "result")[:most])
    ImportedMove.objects.filter(imported__in=games).delete()
    ImportedMove.objects.bulk_create(move for game in games for move in rows.moves_of(game))
    ImportedGame.objects.filter(pk__in=[game.pk for game in games]).update(explored=True)
    return bool(games)


def hand_over(game_id: str, guest: User, member: User) -> None:
    """Call in the transaction that has just made a guest's game the member's."""
    game = Game.objects.filter(pk=game_id, explored=True).first()
    if game is None:
        return
    gained = [change for change in _changes(game) if change[0].player == member.pk]
    lost = [
        (key._replace(player=guest.pk), tuple(-count for count in result), "")
        for key, result, _ in gained
    ]
    _add([*gained, *lost])
    positions = [key.position for key, _, _ in lost]
    left = MoveTally.objects.filter(player=guest.pk, position__in=positions)
    left.filter(black=0, draws=0, white=0).delete()


def _changes(game: Game) -> list[Change]:
    result, sample = rows.result_of(game), f"{game.pk} "
    return [(key, result, sample) for key in rows.tallies_of(game)]


def _add(changes: Iterable[Change]) -> None:
    # In order of key, so that two servers lock the rows in the same order.
    ordered = sorted(changes, key=lambda change: change[0])
    with connection.cursor() as cursor:
        cursor.executemany(_ADD, [(*key, *result, sample) for key, result, sample in ordered])
