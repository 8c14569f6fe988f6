from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import User
from games.models import Game, Offer, Seat
from games.models.labels import Pace
from games.play.queries import messages, timing
from games.play.queries.state import TableState
from games.play.queries.tables import AT_A_LIVE_GAME
from games.rules import Colour

_NEVER = datetime.max.replace(tzinfo=UTC)


class MyGame(NamedTuple):
    state: TableState
    game: Game
    colour: Colour

    @property
    def opponent(self) -> User:
        return self.game.player(self.colour.other)

    @property
    def your_turn(self) -> bool:
        return self.game.to_act == self.colour

    @property
    def deadline(self) -> datetime | None:
        """For whoever is to act."""
        return timing.move_due_at(self.game) or self.game.deadline

    @property
    def has_offer_to_answer(self) -> bool:
        return self.state.offer is not None and self.state.offer.by_id == self.opponent.pk

    @property
    def clock_stands_until(self) -> datetime | None:
        until = self.state.seats[Colour(self.game.to_act)].vacation_until
        return until if until and until > self.state.now else None


def my_games(user: User) -> list[MyGame]:
    """Their games in progress against people: those that wait for them first, each by deadline.

    It takes two queries, however many games there are.
    """
    own = Seat.objects.filter(AT_A_LIVE_GAME, user=user).exclude(table__pace=Pace.SOLO)
    # One statement, so that a swap or an ending cannot come between a game and its seats.
    seats = Seat.objects.filter(table__in=own.values("table"))
    states: dict[str, TableState] = {}
    for seat in seats.select_related("table__game__black", "table__game__white"):
        state = TableState(seat.table, {}, seat.table.game, None, timezone.now())
        states.setdefault(seat.table_id, state).seats[Colour(seat.colour)] = seat
    games = {
        state.game.id: MyGame(state, state.game, colour)
        for state in states.values()
        if state.game and (colour := state.game.colour_of(user))
    }
    for offer in Offer.objects.filter(game__in=own.values("table__game"), status=Offer.Status.OPEN):
        if offer.game_id in games:
            games[offer.game_id].state.offer = offer
    return sorted(games.values(), key=lambda g: (not g.your_turn, g.deadline or _NEVER, g.game.id))


def row(mine: MyGame) -> dict[str, Any]:
    now = messages.game_message(mine.state, mine.game)
    return {
        "table": mine.game.table_id,
        "game": mine.game.id,
        "opponent": mine.opponent.username,
        "your_turn": mine.your_turn,
        "turn_id": mine.game.turn_id,
        "deadline": mine.deadline,
        "colour": mine.colour,
        **messages.terms(mine.game),
        "moves": now["moves"],
        "step": now["step"],
        "forbidden": now["forbidden"],
        "can_pass": now["can_pass"],
    }
