"""What happens to a game, and when, if nobody does anything."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.labels import Reason
from games.models import Game, Process, Pulse, Seat
from games.rules import Colour
from games.rules.clock import MAX_LAG_MS

FIRST_MOVE_LIMIT = timedelta(seconds=60)
CLAIM_AFTER = timedelta(seconds=45)
FORFEIT_AFTER = timedelta(minutes=3)
# Of a process that has not beaten: its players are excused, and later its connections cleared.
SILENCE = timedelta(seconds=3)
PRESUMED_DEAD = timedelta(seconds=10)


class Deadline(NamedTuple):
    at: datetime
    reason: Reason
    winner: Colour | None


def milliseconds(span: timedelta) -> int:
    return max(0, span // timedelta(milliseconds=1))


def deadlines_before(moment: datetime) -> list[tuple[str, datetime]]:
    """Table ids with their games' stored deadlines, soonest first."""
    games = Game.objects.filter(deadline__lt=moment).order_by("deadline")
    return [(table_id, at) for table_id, at in games.values_list("table_id", "deadline") if at]


def may_be_cut_off(game: Game, at: datetime, this_process: str) -> bool:
    """Whether the player to act relies on a process that may have died, unnoticed, before `at`."""
    unheard = Process.objects.exclude(pk=this_process).filter(seen_at__lt=at)
    if not game.computer_due_at:
        player = game.player(game.to_act)
        unheard = unheard.filter(connections__table=game.table_id, connections__user=player)
    seen = unheard.order_by("-seen_at").values_list("seen_at", flat=True).first()
    return seen is not None and Pulse.objects.filter(at__lt=seen + SILENCE).exists()


def next_deadline(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    if not game.is_live:
        return None
    deadlines = [first_move_deadline(game), _flag_fall(game), _absence_deadline(game, seats)]
    return min(filter(None, deadlines), key=lambda deadline: deadline.at, default=None)


def clock_pause(game: Game, seats: dict[Colour, Seat], now: datetime) -> timedelta:
    """How much longer the clock stands for a player to act whose line the site has cut."""
    seat = seats.get(Colour(game.to_act)) if game.is_live else None
    return max(timedelta(0), seat.away_since - now) if seat and seat.away_since else timedelta(0)


def first_move_deadline(game: Game) -> Deadline | None:
    if game.underway or game.solo:
        return None
    return Deadline(game.turn_started_at + FIRST_MOVE_LIMIT, Reason.ABORTED, None)


def claimable_at(game: Game, absent: Seat) -> datetime | None:
    """From when the opponent of this seat's player may claim the game."""
    if absent.away_since is None or game.solo or not game.underway:
        return None
    return absent.away_since + CLAIM_AFTER


def _flag_fall(game: Game) -> Deadline | None:
    if game.clock is None:
        return None
    # A move made in time may still be on its way for as long as the lag allowance.
    allowed = game.clock.allowed_ms(game.clock_ms(game.to_act)) + MAX_LAG_MS
    at = game.turn_started_at + timedelta(milliseconds=allowed)
    if game.rated and not game.underway:
        # A short clock must not cost a rating to someone who never came to the table.
        return Deadline(at, Reason.ABORTED, None)
    return Deadline(at, Reason.TIMEOUT, Colour(game.to_act).other)


def _absence_deadline(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    gone = sorted((seat.away_since, colour) for colour, seat in seats.items() if seat.away_since)
    if game.solo or not gone:
        return None
    first_left, colour = gone[0]
    if len(gone) == 1:
        return Deadline(first_left + FORFEIT_AFTER, Reason.DISCONNECTED, colour.other)
    # The one who stayed longer must not lose their win to a page reload.
    return Deadline(
        max(first_left + FORFEIT_AFTER, gone[1][0] + CLAIM_AFTER), Reason.ABANDONED, None
    )
