"""What happens to a game, and when, if nobody does anything."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.prepared import prepared
from games.models import Game, Process, Pulse, Seat
from games.models.labels import Reason
from games.play.policy import Absence, NoShow, policy_of
from games.rules import Colour
from games.rules.clock import MAX_LAG_MS
from games.rules.openings import Opening

FIRST_MOVE_LIMIT = timedelta(seconds=60)
NO_SHOW_LIMIT = timedelta(minutes=2)
CLAIM_AFTER = timedelta(seconds=45)
FORFEIT_AFTER = timedelta(minutes=3)
# A game that waits still holds its players' seats, so it cannot wait for ever.
FORGOTTEN_AFTER = timedelta(days=30)
# A move sent in a slow game's last second may yet have to cross a poor network, and a queue.
SLOW_GRACE = timedelta(seconds=10)
# Of a process that has not beaten: its players are excused, and later its connections cleared.
SILENCE = timedelta(seconds=3)
PRESUMED_DEAD = timedelta(seconds=10)
_STONES_IN_AN_OPENING = 3


class Deadline(NamedTuple):
    at: datetime
    reason: Reason
    winner: Colour | None


def milliseconds(span: timedelta) -> int:
    return max(0, span // timedelta(milliseconds=1))


def deadlines_before(moment: datetime) -> list[tuple[str, datetime]]:
    """Table ids with their games' stored deadlines, soonest first."""
    return [(table_id, at) for table_id, at in _deadlines(moment) if at]


@prepared
def _deadlines(before: datetime) -> QuerySet[Game, tuple[str, datetime | None]]:
    games = Game.objects.filter(deadline__lt=before).order_by("deadline")
    return games.values_list("table_id", "deadline")


def waits_for_another_server(game: Game, at: datetime, this_process: str) -> bool:
    """Whether the player to act relies on a server that has yet to speak for the time up to `at`.

    It may hold a move that came in time, or have died unnoticed.
    """
    others = Process.objects.exclude(pk=this_process)
    unheard = others.filter(Q(seen_at__lt=at) | Q(judged_until__lt=at))
    if not game.computer_due_at:
        player = game.player(game.to_act)
        unheard = unheard.filter(connections__table=game.table_id, connections__user=player)
    seen = unheard.order_by("-seen_at").values_list("seen_at", flat=True).first()
    return seen is not None and Pulse.objects.filter(at__lt=seen + SILENCE).exists()


def next_deadline(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    if not game.is_live:
        return None
    if due := move_due_at(game):
        return _out_of_time(game, seats, due + SLOW_GRACE)
    if no_show := no_show_deadline(game, seats):
        return no_show
    deadlines = [
        first_move_deadline(game, seats),
        _flag_fall(game, seats),
        _absence_deadline(game, seats),
    ]
    return min(filter(None, deadlines), key=lambda deadline: deadline.at, default=None)


def clock_starts_at(seat: Seat, now: datetime) -> datetime:
    """For a turn that begins now. It waits for a player who is excused or on vacation."""
    return max(now, seat.excused_until or now, seat.vacation_until or now)


def move_due_at(game: Game) -> datetime | None:
    """In a slow game in progress. A vacation or an outage moves the start of the turn."""
    if game.clock_days is None or not game.is_live:
        return None
    return game.turn_started_at + timedelta(days=game.clock_days)


def clock_pause(game: Game, seats: dict[Colour, Seat], now: datetime) -> timedelta:
    """How much longer the clock stands, for an excused player or until both have come."""
    if no_show := no_show_deadline(game, seats):
        return max(now, no_show.at) - now
    seat = seats.get(Colour(game.to_act)) if game.is_live else None
    return max(now, seat.excused_until or now) - now if seat else timedelta(0)


def no_show_deadline(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    """While there is one, no clock runs and no other deadline applies."""
    if game.underway or not game.is_live or policy_of(game).no_show is not NoShow.FORFEITS:
        return None
    missing = {
        c: seat.absent_from for c, seat in seats.items() if seat.awaited and seat.absent_from
    }
    if not missing:
        return None
    winner = next((colour for colour in Colour if colour not in missing), None)
    return Deadline(max(missing.values()) + NO_SHOW_LIMIT, Reason.FORFEITED, winner)


def _never_began(game: Game, at: datetime, at_fault: Colour | None) -> Deadline:
    if policy_of(game).no_show is NoShow.FORFEITS:
        return Deadline(at, Reason.FORFEITED, at_fault.other if at_fault else None)
    return Deadline(at, Reason.ABORTED, None)


def first_move_deadline(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    policy = policy_of(game)
    if game.underway or not policy.needs_presence or (no_show := policy.no_show) is NoShow.WAITS:
        return None
    if arrival := no_show_deadline(game, seats):
        return arrival
    since = game.turn_started_at
    if Opening(game.opening).has_choices:
        # These take thought, which someone who is at the table spends on their clock.
        absent_from = seats[Colour(game.to_act)].absent_from
        if absent_from is None:
            return None
        since = max(since, absent_from)
    limit = NO_SHOW_LIMIT if no_show is NoShow.FORFEITS else FIRST_MOVE_LIMIT
    return _never_began(game, since + limit, Colour(game.to_act))


def chooser_sees_the_opening(game: Game, seats: dict[Colour, Seat]) -> bool:
    """Whether the opener has set out their stones, and the one who takes a colour is there."""
    step = game.match().step
    stones = 1 if game.opening == Opening.SWAP1 else _STONES_IN_AN_OPENING
    set_out = step is not None and step.choose and len(game.moves) >= stones
    return set_out and seats[Colour(game.to_act)].away_since is None


def claimable_at(game: Game, absent: Seat) -> datetime | None:
    """From when the opponent of this seat's player may claim the game."""
    if absent.absent_from and game.underway and policy_of(game).absence is Absence.FORFEITS:
        return absent.absent_from + CLAIM_AFTER
    return None


def abortable_at(game: Game, opponent: Seat) -> datetime | None:
    """From when the player opposite this seat may end the game unscored."""
    if not game.underway:
        return None if policy_of(game).paired else game.started_at
    if opponent.absent_from and policy_of(game).absence is Absence.WAITS:
        # Otherwise only resigning would free their seat.
        return opponent.absent_from + FORFEIT_AFTER
    return None


def _flag_fall(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    if game.clock is None:
        return None
    # A move made in time may still be on its way for as long as the lag allowance.
    allowed = game.clock.allowed_ms(game.clock_ms(game.to_act)) + MAX_LAG_MS
    return _out_of_time(game, seats, game.turn_started_at + timedelta(milliseconds=allowed))


def _out_of_time(game: Game, seats: dict[Colour, Seat], at: datetime) -> Deadline:
    if not game.underway and not chooser_sees_the_opening(game, seats):
        # One of the two has done nothing, and may never have seen the game.
        return _never_began(game, at, Colour(game.to_act))
    return Deadline(at, Reason.TIMEOUT, Colour(game.to_act).other)


def _absence_deadline(game: Game, seats: dict[Colour, Seat]) -> Deadline | None:
    gone = sorted((seat.absent_from, colour) for colour, seat in seats.items() if seat.absent_from)
    absence = policy_of(game).absence
    if absence is Absence.FREE or not gone:
        return None
    (first_left, colour), (last_left, _) = gone[0], gone[-1]
    if absence is Absence.WAITS:
        both_gone = len(gone) == 2
        return Deadline(last_left + FORGOTTEN_AFTER, Reason.ABANDONED, None) if both_gone else None
    if not game.underway:
        return _never_began(game, first_left + FORFEIT_AFTER, colour if len(gone) == 1 else None)
    if len(gone) == 1:
        return Deadline(first_left + FORFEIT_AFTER, Reason.DISCONNECTED, colour.other)
    # The one who stayed longer must not lose their win to a page reload.
    at = max(first_left + FORFEIT_AFTER, last_left + CLAIM_AFTER)
    return Deadline(at, Reason.ABANDONED, None)
