"""The computer's turns, its hints, and the coach."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared
from accounts.throttle import Limit
from games.engine.levels import GENTLEST, STRONGEST
from games.engine.player import Turn
from games.models import Game
from games.play.commands.moves import require_turn
from games.play.locked_table import lock_table
from games.play.queries.games import games
from games.play.queries.tables import is_barred_from_engine
from games.play.queries.timing import milliseconds
from games.play.slow.fair_play import require_no_slow_game_at
from games.rules.position import Position
from games.runtime.refusals import RefusedError

# A claim is only a lease: if its process dies, the turn falls due again.
_LEASE = timedelta(seconds=10)
_FULL_SECONDS = 2.0
_LEAST_SECONDS = 0.03
_HINT_SECONDS = 0.5
_HINTS = Limit("hints", attempts=20, seconds=60)


def claim_turns(most: int, workers: int, highest_level: int = STRONGEST) -> list[tuple[Game, Turn]]:
    """Take up to `most` of the turns that no other worker has, oldest first."""
    now = timezone.now()
    if not _some_turn_due(now):
        return []
    waiting = games().filter(computer_due_at__isnull=False, computer_level__lte=highest_level)
    claimed = [
        game
        for game in waiting.filter(computer_due_at__lte=now).order_by("computer_due_at")[:most]
        if Game.objects.filter(
            pk=game.pk, turn_id=game.turn_id, computer_due_at=game.computer_due_at
        ).update(computer_due_at=now + _LEASE)
    ]
    if not claimed:
        return []
    # Everyone waiting gets an equal share, so a round of the queue takes about one full think.
    share = _FULL_SECONDS * min(1, workers / max(1, waiting.count()))
    return [
        (game, _turn(game, game.computer_level or GENTLEST, _affordable(game, share)))
        for game in claimed
    ]


@prepared
def _some_turn_due(now: datetime) -> QuerySet[Game, str]:
    due = Game.objects.filter(computer_due_at__isnull=False, computer_due_at__lte=now)
    return due.values_list("pk", flat=True)[:1]


def ask_hint(user: User, table_id: str, turn_id: int) -> Turn:
    with lock_table(table_id) as locked:
        game, colour = locked.game_played_by(user)
        if not locked.policy.hints or is_barred_from_engine(user):
            raise RefusedError("no_hints")
        require_turn(game, colour, turn_id)
        require_no_slow_game_at(user, Position(game.rule, game.size, tuple(game.moves)))
        if _HINTS.spend(user.pk):
            raise RefusedError("rate_limited")
        return _turn(game, STRONGEST, _HINT_SECONDS)


def turn_coach_on(user: User, table_id: str, game_id: str) -> None:
    """It cannot be undone: the game stays unscored."""
    with lock_table(table_id) as locked:
        game, _ = locked.game_played_by(user)
        if game.id != game_id:
            raise RefusedError("game_over")
        if not locked.policy.hints or is_barred_from_engine(user):
            raise RefusedError("no_hints")
        game.coached = locked.game_changed = locked.table_changed = True


def _affordable(game: Game, seconds: float) -> float:
    if clock := game.clock:
        elapsed = milliseconds(timezone.now() - game.turn_started_at)
        left = game.clock_ms(game.to_act)
        on_pace = (left - elapsed) / 20_000 + clock.increment / 2
        seconds = min(seconds, on_pace, (clock.allowed_ms(left) - elapsed) / 2_000)
    return max(_LEAST_SECONDS, seconds)


def _turn(game: Game, level: int, seconds: float) -> Turn:
    return Turn(game.rule, game.size, game.opening, game.actions, level, seconds)
