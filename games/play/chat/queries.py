from django.db.models import Q, QuerySet

from accounts.blocks import kept_apart, kept_apart_from
from accounts.models import User
from accounts.prepared import prepared
from games.models import ChatMessage, Game, Table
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
    game = state.live_game
    own_game = game if game and reader and game.colour_of(reader) else None
    return _at_table(state.table, own_game, kept_apart_from(reader) if reader else [])[::-1]


@prepared
def _at_table(table: Table, own_game: Game | None, apart: list[int]) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(table=table)
    return _latest(messages.exclude(watched_game=own_game) if own_game else messages, apart)


def recent_lobby_messages(
    reader: User | None, tournament_id: str | None = None
) -> list[ChatMessage]:
    return _in_lobby(tournament_id, kept_apart_from(reader) if reader else [])[::-1]


@prepared
def _in_lobby(tournament_id: str | None, apart: list[int]) -> QuerySet[ChatMessage]:
    return _latest(ChatMessage.objects.filter(table=None, tournament=tournament_id), apart)


def spectator_events(game: Game) -> list[ChatEvent]:
    """What the spectators wrote during a game, for its players once it has ended."""
    messages = _by_spectators(game)[::-1]
    apart = kept_apart({m.user_id for m in messages if m.user_id}) if messages else {}
    players = [game.black_id, game.white_id]
    return [chat_event(m, apart.get(m.user_id or 0, ()), only_for=players) for m in messages]


@prepared
def _by_spectators(game: Game) -> QuerySet[ChatMessage]:
    newest = ChatMessage.objects.filter(watched_game=game).select_related("user").order_by("-id")
    return newest[:_SPECTATOR_MESSAGES_RELEASED]


def reportable_message(reader: User, table_id: str | None, message_id: int) -> ChatMessage | None:
    """Ids are easy to guess, so the place's id has to come with one, as it does to read it."""
    being_played = Game.objects.filter(played_by(reader), table=table_id, ended_at=None)
    messages = ChatMessage.objects.filter(said_at(table_id), pk=message_id, notice="")
    return messages.exclude(watched_game__in=being_played).select_related("user").first()


def _latest(messages: QuerySet[ChatMessage], apart: list[int]) -> QuerySet[ChatMessage]:
    shown = messages.exclude(notice="", user__in=apart)
    return shown.select_related("user").order_by("-id")[:RECENT_MESSAGES]
