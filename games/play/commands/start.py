import secrets
from datetime import datetime

from accounts.models import User
from accounts.prepared import store
from games.models import Game, Move, Seat, Table
from games.models.labels import ColourChoice
from games.play.commands.players import cancel_seeks_and_challenges
from games.play.locked_table import LockedTable
from games.play.slow import table_notifications
from games.rules import Colour


def start_game(locked: LockedTable) -> None:
    """Give out the colours as the table's setting says, and begin."""
    if _colours_change(locked):
        swap_seats(locked)
    begin_as_seated(locked)


def restart_game(locked: LockedTable) -> None:
    # The ended game is published first, with the seats as it left them.
    locked.flush()
    if _opener_sits_as_white(locked):
        swap_seats(locked)
    begin_as_seated(locked)


def begin_as_seated(locked: LockedTable) -> None:
    table, previous = locked.table, locked.game
    for seat in locked.seats.values():
        seat.ready_at = seat.excused_until = None
        seat.away_since = seat.away_since and locked.now
        seat.awaited = seat.away_since is not None and locked.policy.needs_presence
        store(seat)
    if locked.policy.needs_presence:
        cancel_seeks_and_challenges(*(seat.user for seat in locked.seats.values()))
    black, white = (locked.seats[colour].user for colour in Colour)
    game = new_game(table, black, white, locked.now)
    if previous:
        # Both counters run on through a table's games, so nothing from the last one looks new.
        game.version, game.turn_id = previous.version, previous.turn_id
    locked.game = table.game = game
    locked.table_changed = True
    locked.begin_turn(game, Colour.of_ply(game.given))
    locked.flush()
    _record_given_moves(game)
    if not game.one_screen:
        locked.announce("started", game.black)
    if locked.policy.notifies:
        table_notifications.of_beginning(game)


def new_game(table: Table, black: User, white: User, now: datetime) -> Game:
    initial_ms = table.clock.initial * 1000 if table.clock else None
    return Game(
        **table.terms(),
        table=table,
        black=black,
        white=white,
        black_ms=initial_ms,
        white_ms=initial_ms,
        started_at=now,
        line=table.position,
        given=len(table.position.split()),
    )


def _record_given_moves(game: Game) -> None:
    Move.objects.bulk_create(
        Move(
            game=game,
            number=ply + 1,
            action=action,
            player=game.player(Colour.of_ply(ply)),
            played_at=game.started_at,
            spent_ms=0,
        )
        for ply, action in enumerate(game.actions)
    )


def swap_seats(locked: LockedTable) -> None:
    # Rewritten, not updated: two updates would break a constraint between them.
    Seat.objects.filter(table=locked.table).delete()
    locked.seats = {colour.other: seat for colour, seat in locked.seats.items()}
    for colour, seat in locked.seats.items():
        seat.colour = colour.value
    Seat.objects.bulk_create(locked.seats.values())
    locked.table_changed = True


def _colours_change(locked: LockedTable) -> bool:
    black, white = locked.seats[Colour.BLACK], locked.seats[Colour.WHITE]
    if locked.table.colours == ColourChoice.RANDOM:
        return secrets.choice([True, False])
    if locked.table.colours == ColourChoice.FIRST_READY:
        # The computer never presses Start, so it counts as second.
        return black.ready_at is None or bool(white.ready_at and white.ready_at < black.ready_at)
    return locked.table.rematch != _opener_sits_as_white(locked)


def _opener_sits_as_white(locked: LockedTable) -> bool:
    """Whether the seats are still as a swap in the last game left them."""
    game = locked.game
    return (
        game is not None
        and all(seat.user == game.player(colour) for colour, seat in locked.seats.items())
        and game.match().opener_colour is Colour.WHITE
    )
