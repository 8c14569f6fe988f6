"""What a table puts in its players' inboxes. The caller holds the table's lock."""

from collections.abc import Collection, Iterator, Sequence

from accounts.models import User
from games.models import Game, Notification, Offer
from games.notifications import commands as notifications
from games.play import results
from games.play.queries.state import TableState
from games.rules import Colour

Kind = Notification.Kind
OF_THE_TURN = (Kind.YOUR_MOVE, Kind.LOW_TIME, Kind.OFFER)
"""These follow from the game as it stands, so they come and go with it."""


def bring_up_to_date(game: Game, offer: Offer | None) -> None:
    notifications.replace(game.table_id, OF_THE_TURN, list(due_in(game, offer)))
    if game.is_live and game.underway:
        return
    # Its news is old for a player who has been told to move, or of the end.
    notifications.clear(
        game.table_id, Kind.BEGUN, game.player(game.to_act) if game.is_live else None
    )


def due_in(game: Game, offer: Offer | None) -> Iterator[Notification]:
    if not game.is_live:
        return
    to_act = Colour(game.to_act)
    yield _to(game, to_act, Kind.YOUR_MOVE, str(game.turn_id))
    if game.warned:
        yield _to(game, to_act, Kind.LOW_TIME, str(game.turn_id))
    if offer:
        recipient = Colour.WHITE if offer.by_id == game.black_id else Colour.BLACK
        yield _to(game, recipient, Kind.OFFER, offer.kind)


def of_beginning(game: Game) -> None:
    notifications.post(_to(game, Colour(game.to_act).other, Kind.BEGUN))


def of_paired_games(games: Sequence[Game]) -> None:
    notifications.add([notification for game in games for notification in due_in(game, None)])


def of_message(game: Game, writer: User, hidden_from: Collection[int]) -> None:
    colour = game.colour_of(writer)
    if colour and game.player(colour.other).pk not in hidden_from:
        notifications.post(_to(game, colour.other, Kind.MESSAGE))


def of_refusal(game: Game, by: Colour, offer_kind: str) -> None:
    notifications.post(_to(game, by.other, Kind.DECLINED, offer_kind))


def of_result(state: TableState, game: Game) -> None:
    """Of a live game too, for a player who was not there to see it end."""
    for colour, seat in state.seats.items():
        if state.policy.notifies or (state.policy.has_two_people and seat.away_since):
            counted = game.winner or game.was_played_out
            notifications.post(
                _to(game, colour, Kind.RESULT, results.tally(game, colour) if counted else "")
            )


def _to(game: Game, colour: Colour, kind: Kind, value: str = "") -> Notification:
    return Notification(
        user=game.player(colour),
        kind=kind,
        subject=game.table_id,
        path=f"/tables/{game.table_id}/",
        about=game.player(colour.other),
        value=value,
    )
