from django.db.models import QuerySet

from accounts.blocks import kept_apart, kept_apart_from
from accounts.models import User
from games.models import ChatMessage, Game
from games.play.queries.games import played_by
from games.play.queries.state import TableState

_RECENT_LINES = 50
_SPECTATOR_LINES_RELEASED = 200


def recent_lines(state: TableState, reader: User | None) -> list[ChatMessage]:
    lines = state.table.chat.all()
    game = state.live_game
    if game and reader and game.colour_of(reader):
        lines = lines.exclude(watched_game=game)
    return _latest(lines, reader)


def recent_lobby_lines(reader: User | None) -> list[ChatMessage]:
    return _latest(ChatMessage.objects.filter(table=None), reader)


def spectator_lines(game: Game) -> list[tuple[ChatMessage, list[int]]]:
    """What the players get when their game ends, each line with those who may not see it."""
    newest = game.spectator_chat.select_related("user").order_by("-id")
    lines = list(newest[:_SPECTATOR_LINES_RELEASED])[::-1]
    apart = kept_apart({line.user_id for line in lines if line.user_id}) if lines else {}
    return [(line, list(apart.get(line.user_id or 0, ()))) for line in lines]


def reportable_line(reader: User, table_id: str | None, line_id: int) -> ChatMessage | None:
    """Line ids are easy to guess, so the table's id has to come with one, as it does to read it."""
    being_played = Game.objects.filter(played_by(reader), table=table_id, ended_at=None)
    lines = ChatMessage.objects.filter(pk=line_id, table=table_id, notice="")
    return lines.exclude(watched_game__in=being_played).select_related("user").first()


def _latest(lines: QuerySet[ChatMessage], reader: User | None) -> list[ChatMessage]:
    if reader:
        lines = lines.exclude(notice="", user__in=kept_apart_from(reader))
    return list(lines.select_related("user").order_by("-id")[:_RECENT_LINES])[::-1]
