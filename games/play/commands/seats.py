"""Sitting down, pressing Start and getting up."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from django.db import transaction

from accounts.blocks import is_blocked_between
from accounts.models import User
from games.models import Game, Seat, Table
from games.models.labels import Reason
from games.models.terms import Terms
from games.play.commands.end_game import finish
from games.play.commands.players import lock_players, notify
from games.play.commands.quitting import end_by_leaving
from games.play.commands.start import begin_as_seated, start_game
from games.play.commands.tables import create_table
from games.play.locked_table import Room, locked_room
from games.play.settings import TableSettings
from games.rules import Colour
from games.runtime.refusals import RefusedError


def sit(user: User, table_id: str, colour: Colour) -> None:
    """Take a seat, giving up any other at which no game is in progress."""
    with rooms_of([user], table_id) as rooms:
        room = rooms.pop(table_id)
        holder = room.seats.get(colour)
        if holder is not None and holder.user_id == user.pk:
            return
        if holder is not None:
            raise RefusedError("seat_taken")
        if room.table.solo and room.table.owner_id != user.pk:
            raise RefusedError("seat_reserved")
        if user.is_guest and room.table.rated:
            raise RefusedError("rated_guest")
        if user.is_guest and not (room.table.private or room.table.solo):
            raise RefusedError("members_only")
        require_active(user)
        _require_no_block(room, user)
        for other in rooms.values():
            # Someone may practise while they wait for an opponent, and keep their seat.
            if other.table.solo or other.live_game or not room.table.solo:
                give_up_seat(other, user)
        _remove_seats(room, user)
        for taken in Colour if room.table.one_screen else [colour]:
            take_seat(room, user, taken)


def ready(user: User, table_id: str, is_ready: bool = True) -> None:
    with locked_room(table_id) as room:
        own = room.seats_of(user)
        if not own:
            raise RefusedError("not_seated")
        if room.live_game:
            raise RefusedError("game_in_progress")
        if is_ready:
            _require_no_block(room, user)
        for seat in own:
            seat.ready_at = (seat.ready_at or room.now) if is_ready else None
            seat.save()
        room.table_changed = True
        if sum(bool(seat.ready_at or seat.user.is_computer) for seat in room.seats.values()) == 2:
            start_game(room)


def leave(user: User, table_id: str, colour: Colour | None = None) -> None:
    with locked_room(table_id) as room:
        if not room.seats_of(user):
            raise RefusedError("not_seated")
        if room.live_game:
            end_by_leaving(room, user, colour)
        vacate(room, user)


@transaction.atomic
def start_solo_game(user: User, settings: TableSettings, position: Sequence[str] = ()) -> Table:
    """Make a table against the computer or for one screen, sit down and begin."""
    with rooms_of([user]) as rooms:
        for room in rooms.values():
            game = room.live_game
            # Otherwise games that were opened and never played would use up their tables.
            if game and game.solo and not _has_moved(user, game):
                finish(room, game, Reason.ABORTED)
                vacate(room, user)
    table = create_table(user, settings)
    Table.objects.filter(pk=table.pk).update(position=" ".join(position))
    for colour in Colour:
        if not table.seats.filter(colour=colour).exists():
            sit(user, table.id, colour)
    ready(user, table.id)
    return table


@contextmanager
def rooms_of(users: list[User], *table_ids: str) -> Iterator[dict[str, Room]]:
    """Lock these tables, every one at which these people are seated, and then the people."""
    seated_at = Seat.objects.filter(user__in=users).values_list("table_id", flat=True)
    while True:
        wanted = {*seated_at.all(), *table_ids}
        with transaction.atomic():
            with ExitStack() as stack:
                rooms = {key: stack.enter_context(locked_room(key)) for key in sorted(wanted)}
                lock_players(*users)
                if wanted.issuperset(seated_at.all()):
                    yield rooms
                    return
            # One of them sat down elsewhere meanwhile. Rolling back frees the locks.
            transaction.set_rollback(True)


def give_up_seat(room: Room, user: User) -> None:
    """Free someone to play elsewhere. A solo game waits for them; any other holds them."""
    if not room.seats_of(user):
        return
    if not room.live_game:
        vacate(room, user)
    elif not room.table.solo:
        raise RefusedError("already_playing")


def take_seat(room: Room, user: User, colour: Colour) -> None:
    present = room.table.connections.filter(user=user).exists()
    room.seats[colour] = Seat.objects.create(
        table=room.table,
        colour=colour.value,
        user=user,
        solo=room.table.solo,
        away_since=None if present else room.now,
    )
    room.table.closed_at = None
    room.table.rematch = False
    room.table_changed = True
    room.announce(f"sat_{colour}", user)
    _notify_the_seated(room)


def vacate(room: Room, user: User) -> None:
    _notify_the_seated(room)
    _remove_seats(room, user)
    if all(seat.user.is_computer for seat in room.seats.values()):
        room.table.closed_at = room.now
    room.table.rematch = False
    room.table_changed = True
    room.announce("left", user)


def require_active(user: User) -> None:
    """For a request that was already on its way when its sender was banned or deleted."""
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise RefusedError("login_required")


def show_changes_to(user: User) -> None:
    """After a new name, for instance. The new versions also outdate any room kept in memory."""
    for table_id in set(user.seats.values_list("table", flat=True)):
        with locked_room(table_id) as room:
            room.table_changed, room.game_changed = True, room.live_game is not None


def _notify_the_seated(room: Room) -> None:
    if not room.table.solo:
        notify(seat.user_id for seat in room.seats.values())


def _require_no_block(room: Room, user: User) -> None:
    others = (seat.user for seat in room.seats.values() if seat.user_id != user.pk)
    if any(is_blocked_between(user, other) for other in others):
        raise RefusedError("blocked")


def _has_moved(user: User, game: Game) -> bool:
    return game.move_rows.filter(player=user, number__gt=game.given).exists()


def _remove_seats(room: Room, user: User) -> None:
    for seat in room.seats_of(user):
        del room.seats[Colour(seat.colour)]
        seat.delete()


def start_match(rooms: dict[str, Room], terms: Terms, black: User, white: User) -> None:
    """The caller holds `rooms`, the tables at which the two now sit, and then both players."""
    for room in rooms.values():
        give_up_seat(room, black)
        give_up_seat(room, white)
    table = Table.objects.create(owner=black, **terms.terms())
    notify([black.pk, white.pk], {"type": "matched", "table": table.id})
    with locked_room(table.id) as room:
        take_seat(room, black, Colour.BLACK)
        take_seat(room, white, Colour.WHITE)
        begin_as_seated(room)
