from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from accounts.prepared import prepared
from games.models import Game, Offer, Seat, Table
from games.play.policy import Policy, policy_of
from games.rules import Colour


@dataclass
class TableState:
    """A table with its seats, its latest game and that game's open offer, as of `now`."""

    table: Table
    seats: dict[Colour, Seat]
    game: Game | None
    offer: Offer | None
    now: datetime

    @property
    def live_game(self) -> Game | None:
        return self.game if self.game and self.game.is_live else None

    @property
    def policy(self) -> Policy:
        return policy_of(self.table)

    def seats_of(self, user: User) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.user_id == user.pk]


def load_parts(table: Table) -> tuple[dict[Colour, Seat], Game | None, Offer | None]:
    seats = {Colour(seat.colour): seat for seat in seats_at([table.id])}
    for seat in seats.values():
        seat.table = table
    if table.game_id is None:
        return seats, None, None
    game = game_with_id(table.game_id)
    return seats, game, next(iter(_open_offer(game)), None) if game.is_live else None


def game_with_id(game_id: str) -> Game:
    return _game(game_id)[0]


def find_table(table_id: str, lock: bool = False) -> Table | None:
    return next(iter(_table(table_id, lock)), None)


@prepared
def _table(table_id: str, lock: bool) -> QuerySet[Table]:
    found = Table.objects.filter(pk=table_id)
    return found.select_for_update(no_key=True) if lock else found


@prepared
def seats_at(table_ids: Collection[str]) -> QuerySet[Seat]:
    return Seat.objects.filter(table__in=table_ids).select_related("user")


@prepared
def _game(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id).select_related("black", "white")


@prepared
def _open_offer(game: Game) -> QuerySet[Offer]:
    return Offer.objects.filter(game=game, status=Offer.Status.OPEN)
