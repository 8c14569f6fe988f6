"""The hub's events about a table."""

from collections.abc import Iterable

from games.models import ChatMessage, Game
from games.play.queries import messages
from games.play.queries.state import TableState
from games.runtime.events import ChatEvent, GameEvent, TableEvent
from games.runtime.sockets.protocol import encode


def table_event(state: TableState) -> TableEvent:
    return {
        "kind": "table",
        "version": state.table.version,
        "text": encode(messages.table_message(state)),
        "seated": [seat.user.username for seat in state.seats.values()],
    }


def game_event(state: TableState, game: Game) -> GameEvent:
    message = messages.game_message(state, game)
    return {
        "kind": "game",
        "version": game.version,
        "text": encode(message),
        "turn_id": game.turn_id,
        "to_act": message["to_act"],
    }


def chat_event(
    message: ChatMessage, hidden_from: Iterable[int] = (), only_for: list[int] | None = None
) -> ChatEvent:
    return {
        "kind": "chat",
        "message": messages.chat_message(message),
        "about": message.user.username if message.user else "",
        "hidden_from": list(hidden_from),
        "only_for": only_for,
    }
