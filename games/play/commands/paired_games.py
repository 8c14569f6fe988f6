"""Seats two people who have agreed to play, by a seek or a challenge."""

from accounts.models import User
from games.models import Table
from games.models.terms import Terms
from games.play.commands.players import notify
from games.play.commands.seats import give_up_seat, take_seat
from games.play.commands.start import begin_as_seated
from games.play.locked_table import Room, locked_room
from games.rules import Colour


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
