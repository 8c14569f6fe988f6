"""A guest logs in to an account, and what they did as a guest moves to it.

It moves one game at a time, with its scores, so the audit holds after every step. A step that is
taken twice does nothing, and the worker finishes a merge that a crash has interrupted.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import F, Q, QuerySet

from accounts.models import Block, Report, User
from games.community.following.commands import end_follows_between
from games.community.guests import merged_learning, merged_scores
from games.learning.explorer import commands as explorer
from games.learning.studies.commands.sharing import stop_sharing_between
from games.models import Challenge, ChatMessage, Game, Table
from games.models.labels import Pace, Reason
from games.play.commands.end_game import end_game
from games.play.commands.players import back_out_of, lock_players, notify
from games.play.commands.seats import give_up_seat, lock_tables_of, vacate
from games.play.locked_table import LockedTable, lock_table
from games.play.queries.games import played_by
from games.play.slow.queries import vacation_ends
from games.play.voice import commands as calls
from games.rules import Colour

_ROWS_AT_A_TIME = 100


def merge(guest_id: int, member: User) -> None:
    # The login has succeeded, and must be answered so even if the rest has to wait for the worker.
    with suppress(OperationalError):
        guest = User.objects.filter(pk=guest_id, kind=User.Kind.GUEST, is_active=True)
        if guest.update(is_active=False, merging_into=member):
            for _ in steps(guest_id):
                pass


def pending_ids() -> list[int]:
    return list(User.objects.filter(merging_into__isnull=False).values_list("pk", flat=True))


def steps(guest_id: int) -> Iterator[bool]:
    """Yields True after each short transaction."""
    guest = User.objects.select_related("merging_into").get(pk=guest_id)
    member = guest.merging_into
    if member is None:
        return
    ways = {
        Pace.LIVE: _move_exclusive_seat,
        Pace.SLOW: _move_slow_seat,
        Pace.SOLO: _move_solo_seats,
    }
    for table_id, pace in set(guest.seats.values_list("table_id", "table__pace")):
        ways[Pace(pace)](table_id, guest, member)
        yield True
    finished = Game.objects.filter(played_by(guest), ended_at__isnull=False)
    for game_id in list(finished.exclude(played_by(member)).values_list("pk", flat=True)):
        _move_finished_game(game_id, guest, member)
        yield True
    yield from merged_learning.steps(guest, member)
    for rows, field in _plain_rows(guest, member):
        while keys := list(rows.values_list("pk", flat=True)[:_ROWS_AT_A_TIME]):
            rows.filter(pk__in=keys).update(**{field: member})
            yield True
    for person in (member, guest):
        merged_scores.recount_streak(person)
        yield True
    with transaction.atomic():
        lock_players(guest, member)
        back_out_of(Challenge.objects.filter(recipient=guest), guest)
        _copy_restrictions(guest, member)
        guest.notifications.all().delete()
        User.objects.filter(pk=guest.pk).update(merging_into=None)


def _move_solo_seats(table_id: str, guest: User, member: User) -> None:
    with lock_table(table_id) as locked:
        lock_players(guest, member)
        locked.table.owner = member
        _hand_over_seats(locked, guest, member)


def _move_slow_seat(table_id: str, guest: User, member: User) -> None:
    """A game against the member's own account is ended, as nobody could make the guest's moves."""
    with lock_table(table_id) as locked:
        if not locked.seats_of(guest):
            return None
        if locked.live_game and locked.seats_of(member):
            return end_game(locked, locked.live_game, Reason.ABORTED)
        lock_players(guest, member)
        game, seat = locked.live_game, locked.seats_of(guest)[0]
        seat.vacation_until = vacation_ends([member]).get(member.pk)
        if game and seat.vacation_until and game.to_act == seat.colour:
            game.turn_started_at += seat.vacation_until - locked.now
        _hand_over_seats(locked, guest, member)
    return None


def _move_exclusive_seat(table_id: str, guest: User, member: User) -> None:
    """A person has one such seat. The guest's stays if it faces the member, or they are playing."""
    with lock_tables_of([guest, member], table_id) as locked_tables:
        locked = locked_tables[table_id]
        own = [r for r in locked_tables.values() if r.seats_of(member) and r.policy.exclusive_seat]
        if not locked.seats_of(guest):
            return
        if any(other is locked or other.live_game for other in own):
            if not locked.live_game:
                vacate(locked, guest)
        else:
            for other in own:
                give_up_seat(other, member)
            _hand_over_seats(locked, guest, member)
            notify(seat.user_id for seat in locked.seats.values())
        calls.check_call(table_id)


def _hand_over_seats(locked: LockedTable, guest: User, member: User) -> None:
    present = locked.table.connections.filter(user=member).exists()
    for seat in locked.seats_of(guest):
        seat.user, seat.ready_at = member, None if locked.policy.needs_presence else seat.ready_at
        seat.away_since = None if present else seat.away_since or locked.now
        seat.excused_until = None if present else seat.excused_until
        seat.save()
    if game := locked.live_game:
        _hand_over_game(game, guest, member)
        if locked.offer and locked.offer.by_id == guest.pk:
            locked.offer.by = member
        locked.game_changed = True
    locked.table_changed = True


@transaction.atomic
def _move_finished_game(game_id: str, guest: User, member: User) -> None:
    theirs = Game.objects.filter(played_by(guest), pk=game_id).select_related("black", "white")
    if game := theirs.first():
        lock_players(game.black, game.white, member)
        if theirs.exists():
            merged_scores.move(game, guest, member)
            _hand_over_game(game, guest, member)
            theirs.update(black=game.black, white=game.white, version=F("version") + 1)
            explorer.hand_over(game_id, guest, member)


def _hand_over_game(game: Game, guest: User, member: User) -> None:
    for colour in Colour:
        if game.player(colour) == guest:
            setattr(game, colour.value, member)
    game.move_rows.filter(player=guest).update(player=member)
    game.offers.filter(by=guest).update(by=member)
    game.plans.filter(user=guest).update(user=member)


def _plain_rows(guest: User, member: User) -> list[tuple[QuerySet[Any], str]]:
    left_behind = Game.objects.filter(played_by(guest)).values("table")
    return [
        (Table.objects.filter(owner=guest), "owner"),
        (ChatMessage.objects.filter(user=guest).exclude(table__in=left_behind), "user"),
        (Report.objects.filter(reporter=guest).exclude(subject=member), "reporter"),
        (Report.objects.filter(subject=guest).exclude(reporter=member), "subject"),
    ]


def _copy_restrictions(guest: User, member: User) -> None:
    """Logging in is no way out of a block or a mute."""
    blocks = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest))
    pairs = [
        [member.pk if key == guest.pk else key for key in pair]
        for pair in blocks.values_list("blocker", "blocked")
    ]
    copies = [Block(blocker_id=a, blocked_id=b) for a, b in pairs if a != b]
    Block.objects.bulk_create(copies, ignore_conflicts=True)
    for copy in copies:
        end_follows_between(copy.blocker, copy.blocked)
        transaction.on_commit(partial(stop_sharing_between, copy.blocker, copy.blocked))
    blocks.delete()
    if end := guest.mute_end:
        User.objects.filter(pk=member.pk).exclude(muted_until__gt=end).update(muted_until=end)
