import secrets

from games.models import Game, Move, Seat
from games.models.labels import ColourChoice
from games.play.commands.players import cancel_wishes
from games.play.locked_table import Room
from games.rules import Colour


def start_game(room: Room) -> None:
    """Give out the colours as the table's setting says, and begin."""
    if _colours_change(room):
        swap_seats(room)
    begin_as_seated(room)


def restart_game(room: Room) -> None:
    # The ended game is published first, with the seats as it left them.
    room.flush()
    if _opener_sits_as_white(room):
        swap_seats(room)
    begin_as_seated(room)


def begin_as_seated(room: Room) -> None:
    table, previous = room.table, room.game
    for seat in room.seats.values():
        seat.ready_at = None
        seat.away_since = seat.away_since and room.now
        seat.save()
    cancel_wishes(*(seat.user for seat in room.seats.values()))
    initial_ms = table.clock.initial * 1000 if table.clock else None
    game = Game(
        **table.terms(),
        table=table,
        black=room.seats[Colour.BLACK].user,
        white=room.seats[Colour.WHITE].user,
        black_ms=initial_ms,
        white_ms=initial_ms,
        started_at=room.now,
        line=table.position,
        given=len(table.position.split()),
        # Both counters run on through a table's games, so nothing from the last one looks new.
        version=previous.version if previous else 0,
        turn_id=previous.turn_id if previous else 0,
    )
    room.game = table.game = game
    room.table_changed = True
    room.begin_turn(game, Colour.of_ply(game.given))
    room.flush()
    _record_given_moves(game)
    if not game.one_screen:
        room.announce("started", game.black)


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


def swap_seats(room: Room) -> None:
    # Rewritten, not updated: two updates would break a constraint between them.
    Seat.objects.filter(table=room.table).delete()
    room.seats = {colour.other: seat for colour, seat in room.seats.items()}
    for colour, seat in room.seats.items():
        seat.colour = colour.value
    Seat.objects.bulk_create(room.seats.values())
    room.table_changed = True


def _colours_change(room: Room) -> bool:
    black, white = room.seats[Colour.BLACK], room.seats[Colour.WHITE]
    if room.table.colours == ColourChoice.RANDOM:
        return secrets.choice([True, False])
    if room.table.colours == ColourChoice.FIRST_READY:
        # The computer never presses Start, so it counts as second.
        return black.ready_at is None or bool(white.ready_at and white.ready_at < black.ready_at)
    return room.table.rematch != _opener_sits_as_white(room)


def _opener_sits_as_white(room: Room) -> bool:
    """Whether the seats are still as a swap in the last game left them."""
    game = room.game
    return (
        game is not None
        and all(seat.user == game.player(colour) for colour, seat in room.seats.items())
        and game.match().opener_colour is Colour.WHITE
    )
