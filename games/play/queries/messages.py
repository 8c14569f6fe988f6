"""What the server sends to a table. docs/protocol.md describes each field."""

from collections.abc import Callable, Collection
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from accounts.prepared import prepared
from games.models import ChatMessage, Game, Offer, Rating, Seat, Table
from games.models.labels import OfferKind
from games.models.terms import Terms
from games.play.policy import policy_of
from games.play.queries import opening, timing
from games.play.queries.state import TableState
from games.play.ratings import queries as ratings
from games.rules import Colour, Rule
from games.rules.clock import SECONDS_A_DAY
from games.rules.openings import Opening
from games.runtime.sockets import protocol

MAX_SPECTATORS_NAMED = 20


def person(user: User) -> protocol.Person:
    return {
        "username": user.username,
        "avatar": user.avatar_url,
        "kind": user.kind,
        "bot": user.is_bot,
    }


def terms(played: Terms) -> protocol.Terms:
    return {
        "rule": Rule(played.rule),
        "size": played.size,
        "opening": Opening(played.opening),
        "clock": _clock_setting(played),
        "rated": played.rated,
        "private": played.private,
        "computer_level": played.computer_level,
        "one_screen": played.one_screen,
    }


def seating(seats: dict[Colour, Seat], table: Table, rated: Collection[Rating]) -> protocol.Seats:
    """`rated` has the ratings of those who are seated."""
    black, white = (_seat(seats[c], table, rated) if c in seats else None for c in Colour)
    return {"black": black, "white": white}


def table_message(state: TableState) -> protocol.TableMessage:
    table, seats = state.table, _shown_seats(state)
    rated = ratings.of_people([seat.user_id for seat in seats.values()])
    return {
        "type": "table",
        "id": table.id,
        "version": table.version,
        **terms(table),
        "colours": table.colours,
        "rematch": table.rematch,
        "seats": seating(seats, table, rated),
        "spectators": _spectators(state),
    }


def game_message(state: TableState, game: Game) -> protocol.GameMessage:
    match, offer, live = game.match(), state.offer, game.is_live
    board = match.board
    pause = timing.clock_pause(game, state.seats, state.now)
    first_move = timing.first_move_deadline(game, state.seats) if live else None
    undo_allowed = live and OfferKind.UNDO in policy_of(game).offers
    clocks_stand = timing.no_show_deadline(game, state.seats) is not None
    clock_time = game.turn_started_at if clocks_stand else state.now + pause
    to_act = Colour(game.to_act) if live else None
    black_to_place = live and board.turn is Colour.BLACK
    message: protocol.GameMessage = {
        "type": "game",
        "id": game.id,
        "version": game.version,
        "turn_id": game.turn_id,
        "moves": game.moves,
        "black": game.black.username,
        "white": game.white.username,
        "to_act": game.player(game.to_act).username if live else None,
        "colour_to_act": to_act,
        "opener": match.opener_colour,
        "underway": game.underway,
        "coached": game.coached,
        "step": opening.step_message(match) if live else None,
        "named_opening": opening.named_opening_message(game.size, game.moves),
        "can_undo": [
            colour
            for colour in Colour
            if undo_allowed and match.kept_by_takeback(game.takes_back_for(colour)) is not None
        ],
        "can_pass": live and match.can_pass,
        "forbidden": [str(point) for point in board.forbidden_points()] if black_to_place else [],
        "offer": _offer(game, offer) if offer else None,
        "clocks": _clocks(game, to_act, clock_time),
        "clock_pause": pause.total_seconds(),
        "abort_in": _seconds_until(first_move.at, state.now) if first_move else None,
        "may_abort_in": _seconds_by_colour(state, game, timing.abortable_at),
        "claim_in": _seconds_by_colour(state, game, timing.claimable_at),
        "result": None if live else _result(game),
        "rating_changes": ratings.changes(game),
        "winning_line": [str(point) for point in board.outcome.line] if board.outcome else [],
    }
    if due := timing.move_due_at(game):
        _add_slow_clocks(message, state, game, due)
    return message


def _add_slow_clocks(
    message: protocol.GameMessage, state: TableState, game: Game, due: datetime
) -> None:
    to_act, whole = Colour(game.to_act), (due - game.turn_started_at).total_seconds()
    runs_from = timing.clock_starts_at(state.seats[to_act], state.now)
    black, white = (_seconds_until(due, runs_from) if c is to_act else whole for c in Colour)
    message["clocks"] = {"black": black, "white": white, "running": to_act, "move": None}
    message["clock_pause"] = _seconds_until(runs_from, state.now)
    message["deadline"] = due.isoformat()
    message["vacations"] = {
        colour: seat.vacation_until.isoformat()
        for colour, seat in state.seats.items()
        if seat.vacation_until and seat.vacation_until > state.now
    }


def _result(game: Game) -> protocol.Result:
    winner = Colour(game.winner) if game.winner else None
    return {"winner": winner, "reason": game.reason, "scored": game.is_scored}


def chat_message(message: ChatMessage) -> protocol.ChatMessage:
    """The text of a notice is still to be put into its reader's language."""
    return {
        "type": "chat",
        "id": message.pk,
        "username": message.user.username if message.user and not message.notice else None,
        "text": message.text,
        "notice": message.notice or None,
        "spectator": message.watched_game_id is not None,
        "at": message.sent_at.isoformat(),
    }


def _shown_seats(state: TableState) -> dict[Colour, Seat]:
    """A table for one game frees its seats at the end, and goes on showing who played."""
    if state.seats or state.game is None or not state.policy.one_game:
        return state.seats
    return {colour: Seat(user=state.game.player(colour)) for colour in Colour}


def _clock_setting(played: Terms) -> protocol.Clock | None:
    if days := played.clock_days:
        # Also in seconds, for programs that know no slow games.
        seconds = days * SECONDS_A_DAY
        return {"initial": seconds, "increment": 0, "per_move": seconds, "days": days}
    if (clock := played.clock) is None:
        return None
    return {"initial": clock.initial, "increment": clock.increment, "per_move": clock.per_move}


def _offer(game: Game, offer: Offer) -> protocol.OpenOffer:
    sender = game.black if game.black_id == offer.by_id else game.white
    return {"id": offer.pk, "kind": OfferKind(offer.kind), "by": sender.username}


def _seat(seat: Seat, table: Table, rated: Collection[Rating]) -> protocol.Seat:
    own = (rating for rating in rated if rating.user_id == seat.user_id)
    ready = seat.ready_at is not None or seat.user.is_computer
    return {
        **person(seat.user),
        "ready": ready,
        "connected": seat.away_since is None,
        "rating": ratings.by_rule(own, table.pace).get(table.rule),
    }


def _spectators(state: TableState) -> list[str]:
    seated = [seat.user_id for seat in _shown_seats(state).values()]
    return _others_present(state.table, seated)


@prepared
def _others_present(table: Table, seated: list[int]) -> QuerySet[User, str]:
    present = User.objects.filter(connections__table=table).exclude(pk__in=seated)
    names = present.order_by("username").values_list("username", flat=True).distinct()
    return names[:MAX_SPECTATORS_NAMED]


def _clocks(game: Game, running: Colour | None, now: datetime) -> protocol.Clocks | None:
    if game.clock is None:
        return None
    elapsed = timing.milliseconds(now - game.turn_started_at) if game.is_live else 0
    left = {colour.value: game.clock_ms(colour) for colour in Colour}
    left[game.to_act] = max(0, left[game.to_act] - elapsed)
    per_move = game.clock.per_move if game.is_live else None
    return {
        "black": left["black"] / 1000,
        "white": left["white"] / 1000,
        "running": running,
        "move": max(0, per_move * 1000 - elapsed) / 1000 if per_move else None,
    }


def _seconds_by_colour(
    state: TableState, game: Game, allowed_at: Callable[[Game, Seat], datetime | None]
) -> dict[Colour, float]:
    """Until each colour may do something that depends on the seat opposite."""
    seats = state.seats if game.is_live else {}
    return {
        colour.other: _seconds_until(at, state.now)
        for colour, seat in seats.items()
        if (at := allowed_at(game, seat))
    }


def _seconds_until(at: datetime, now: datetime) -> float:
    return timing.milliseconds(at - now) / 1000
