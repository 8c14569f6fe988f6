"""Sitting down, pressing Start and getting up."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from django.db import transaction
from django.db.models import QuerySet

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.prepared import prepared, store
from accounts.sessions import active_users
from games.models import Game, Seat, Table
from games.models.labels import Reason
from games.models.terms import Terms
from games.play.commands.end_game import end_game
from games.play.commands.players import lock_players, notify
from games.play.commands.quitting import end_by_leaving
from games.play.commands.start import begin_as_seated, start_game
from games.play.commands.tables import create_table
from games.play.locked_table import LockedTable, lock_table
from games.play.policy import policy_of
from games.play.queries.tables import AT_A_SLOW_TABLE, is_present
from games.play.settings import TableSettings
from games.play.slow.queries import require_room_for_slow_game, vacation_ends
from games.rules import Colour
from games.runtime.refusals import RefusedError
from games.runtime.sockets import protocol


def sit(user: User, table_id: str, colour: Colour) -> None:
    """Take a seat, giving up any other at which no game is in progress."""
    with lock_tables_of([user], table_id) as locked_tables:
        locked = locked_tables.pop(table_id)
        holder = locked.seats.get(colour)
        if holder is not None and holder.user_id == user.pk:
            return
        if holder is not None:
            raise RefusedError("seat_taken")
        if locked.policy.paired:
            raise RefusedError("tournament_game")
        if locked.policy.one_game and locked.game:
            raise RefusedError("game_over")
        if not locked.policy.has_two_people and locked.table.owner_id != user.pk:
            raise RefusedError("seat_reserved")
        if user.is_guest and not locked.policy.guests_may_sit:
            raise RefusedError("rated_guest" if locked.table.rated else "members_only")
        require_active(user)
        _require_no_block(locked, user)
        if locked.policy.needs_presence:
            _give_up_other_seats(locked_tables.values(), user, locked.policy.exclusive_seat)
        elif not locked.seats_of(user):
            _require_no_unasked_bot(locked, user)
            require_room_for_slow_game(user)
        _remove_seats(locked, user)
        for taken in Colour if locked.table.one_screen else [colour]:
            take_seat(locked, user, taken)
        if len(locked.seats) == 2 and not locked.policy.needs_presence:
            start_game(locked)


def _give_up_other_seats(others: Iterable[LockedTable], user: User, exclusive: bool) -> None:
    for other in others:
        # Someone may practise while they wait for an opponent, and keep their seat.
        if exclusive or other.live_game or not other.policy.exclusive_seat:
            give_up_seat(other, user)


def ready(user: User, table_id: str, is_ready: bool = True) -> None:
    with lock_table(table_id) as locked:
        own = locked.seats_of(user)
        if not own:
            raise RefusedError("not_seated")
        if not locked.policy.needs_presence:
            return
        if locked.live_game:
            raise RefusedError("game_in_progress")
        if is_ready:
            _require_no_block(locked, user)
        for seat in own:
            seat.ready_at = (seat.ready_at or locked.now) if is_ready else None
            store(seat)
        locked.table_changed = True
        if sum(bool(seat.ready_at or seat.user.is_computer) for seat in locked.seats.values()) == 2:
            start_game(locked)


def leave(user: User, table_id: str, colour: Colour | None = None) -> None:
    with lock_table(table_id) as locked:
        if not locked.seats_of(user):
            raise RefusedError("not_seated")
        if locked.live_game:
            end_by_leaving(locked, user, colour)
        vacate(locked, user)


@transaction.atomic
def start_solo_game(user: User, settings: TableSettings, position: Sequence[str] = ()) -> Table:
    """Make a table against the computer or for one screen, sit down and begin."""
    with lock_tables_of([user]) as locked_tables:
        for locked in locked_tables.values():
            game = locked.live_game
            # Otherwise games that were opened and never played would use up their tables.
            if game and not locked.policy.has_two_people and not _has_moved(user, game):
                end_game(locked, game, Reason.ABORTED)
                vacate(locked, user)
    table = create_table(user, settings)
    Table.objects.filter(pk=table.pk).update(position=" ".join(position))
    for colour in Colour:
        if not table.seats.filter(colour=colour).exists():
            sit(user, table.id, colour)
    ready(user, table.id)
    return table


@contextmanager
def lock_tables_of(users: list[User], *table_ids: str) -> Iterator[dict[str, LockedTable]]:
    """Lock these tables, every one at which these people are seated, and then the people.

    Their slow tables are left alone: there may be hundreds, and none stands in another's way.
    """
    while True:
        wanted = {*_seated_at(users), *table_ids}
        with transaction.atomic():
            with ExitStack() as stack:
                locked_tables = {
                    key: stack.enter_context(lock_table(key)) for key in sorted(wanted)
                }
                lock_players(*users)
                if wanted.issuperset(_seated_at(users)):
                    yield locked_tables
                    return
            # One of them sat down elsewhere meanwhile. Rolling back frees the locks.
            transaction.set_rollback(True)


@prepared
def _seated_at(users: list[User]) -> QuerySet[Seat, str]:
    seats = Seat.objects.filter(user__in=users).exclude(AT_A_SLOW_TABLE)
    return seats.values_list("table_id", flat=True)


def give_up_seat(locked: LockedTable, user: User) -> None:
    """Free someone to play elsewhere. A game with an exclusive seat holds them; any other waits."""
    if not locked.seats_of(user):
        return
    if not locked.live_game:
        vacate(locked, user)
    elif locked.policy.exclusive_seat:
        raise RefusedError("already_playing")


def take_seat(locked: LockedTable, user: User, colour: Colour) -> None:
    present = is_present(user, locked.table)
    locked.seats[colour] = Seat(
        table=locked.table,
        colour=colour.value,
        user=user,
        exclusive=locked.policy.exclusive_seat,
        away_since=None if present else locked.now,
        ready_at=None if locked.policy.needs_presence else locked.now,
        vacation_until=None if locked.policy.needs_presence else vacation_ends([user]).get(user.pk),
    )
    store(locked.seats[colour])
    locked.table.closed_at = None
    locked.table.rematch = False
    locked.table_changed = True
    locked.announce(f"sat_{colour}", user)
    _notify_the_seated(locked)


def vacate(locked: LockedTable, user: User) -> None:
    _notify_the_seated(locked)
    _remove_seats(locked, user)
    if all(seat.user.is_computer for seat in locked.seats.values()):
        locked.table.closed_at = locked.now
    locked.table.rematch = False
    locked.table_changed = True
    locked.announce("left", user)


def require_active(user: User) -> None:
    """For a request that was already on its way when its sender was banned or deleted."""
    if not active_users([user.pk]):
        raise RefusedError("login_required")


def _notify_the_seated(locked: LockedTable) -> None:
    if locked.policy.exclusive_seat:
        notify(seat.user_id for seat in locked.seats.values())


def _require_no_block(locked: LockedTable, user: User) -> None:
    others = (seat.user for seat in locked.seats.values() if seat.user_id != user.pk)
    if any(is_blocked_between(user, other) for other in others):
        raise RefusedError("blocked")


def _require_no_unasked_bot(locked: LockedTable, user: User) -> None:
    """Where a game begins as soon as both sit, the one who waits has no Start by which to agree."""
    people_wait = any(not seat.user.is_bot for seat in locked.seats.values())
    if user.is_bot and people_wait and not locked.table.private:
        raise RefusedError("no_bots")


def _has_moved(user: User, game: Game) -> bool:
    return game.move_rows.filter(player=user, number__gt=game.given).exists()


def _remove_seats(locked: LockedTable, user: User) -> None:
    for seat in locked.seats_of(user):
        del locked.seats[Colour(seat.colour)]
        seat.delete()


def seat_and_begin(
    locked_tables: dict[str, LockedTable], terms: Terms, black: User, white: User
) -> Table:
    """The caller holds `locked_tables`, those at which the two now sit, and then both players."""
    table = Table.objects.create(owner=black, **terms.terms())
    matched = protocol.MatchedMessage(type="matched", table=table.id)
    for user in (black, white):
        if policy_of(terms).needs_presence:
            _give_up_other_seats(locked_tables.values(), user, exclusive=True)
        else:
            require_room_for_slow_game(user)
            matched["slow"] = True
    notify([black.pk, white.pk], matched)
    with lock_table(table.id) as locked:
        take_seat(locked, black, Colour.BLACK)
        take_seat(locked, white, Colour.WHITE)
        begin_as_seated(locked)
    return table
