from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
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
    seats = {Colour(seat.colour): seat for seat in table.seats.select_related("user")}
    if table.game_id is None:
        return seats, None, None
    game = Game.objects.select_related("black", "white").get(pk=table.game_id)
    offer = game.offers.filter(status=Offer.Status.OPEN).first() if game.is_live else None
    return seats, game, offer
