from django.db.models import Q, QuerySet

from accounts.blocks import kept_apart, kept_apart_from
from accounts.models import User
from games.models import ChatMessage, Game
from games.play.chat.history import RECENT_MESSAGES
from games.play.queries.events import chat_event
from games.play.queries.games import played_by
from games.play.queries.state import TableState
from games.runtime.events import ChatEvent
from games.runtime.hub import table_topic

_SPECTATOR_MESSAGES_RELEASED = 200


def lobby_topic(tournament_id: str | None = None) -> str:
    return f"lobby-chat:{tournament_id or ''}"


def topic_of(message: ChatMessage) -> str:
    return table_topic(message.table_id) if message.table_id else lobby_topic(message.tournament_id)


def said_at(place_id: str | None) -> Q:
    """The messages at the table or the tournament with this id, or else in the site's lobby."""
    return (
        Q(table=place_id) | Q(tournament=place_id) if place_id else Q(table=None, tournament=None)
    )


def recent_messages(state: TableState, reader: User | None) -> list[ChatMessage]:
    messages = state.table.chat.all()
    game = state.live_game
    if game and reader and game.colour_of(reader):
        messages = messages.exclude(watched_game=game)
    return _latest(messages, reader)


def recent_lobby_messages(
    reader: User | None, tournament_id: str | None = None
) -> list[ChatMessage]:
    return _latest(ChatMessage.objects.filter(table=None, tournament=tournament_id), reader)


def spectator_events(game: Game) -> list[ChatEvent]:
    """What the spectators wrote during a game, for its players once it has ended."""
    newest = game.spectator_chat.select_related("user").order_by("-id")
    messages = list(newest[:_SPECTATOR_MESSAGES_RELEASED])[::-1]
    apart = kept_apart({m.user_id for m in messages if m.user_id}) if messages else {}
    players = [game.black_id, game.white_id]
    return [chat_event(m, apart.get(m.user_id or 0, ()), only_for=players) for m in messages]


def reportable_message(reader: User, table_id: str | None, message_id: int) -> ChatMessage | None:
    """Ids are easy to guess, so the place's id has to come with one, as it does to read it."""
    being_played = Game.objects.filter(played_by(reader), table=table_id, ended_at=None)
    messages = ChatMessage.objects.filter(said_at(table_id), pk=message_id, notice="")
    return messages.exclude(watched_game__in=being_played).select_related("user").first()


def _latest(messages: QuerySet[ChatMessage], reader: User | None) -> list[ChatMessage]:
    if reader:
        messages = messages.exclude(notice="", user__in=kept_apart_from(reader))
    return list(messages.select_related("user").order_by("-id")[:RECENT_MESSAGES])[::-1]
