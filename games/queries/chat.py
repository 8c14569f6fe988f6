from accounts.models import User
from games.models import ChatMessage
from games.queries.state import TableState

_RECENT_LINES = 50


def recent_lines(state: TableState, reader: User | None) -> list[ChatMessage]:
    lines = state.table.chat.select_related("user").order_by("-id")
    game = state.live_game
    if game and reader and game.colour_of(reader):
        lines = lines.exclude(watched_game=game)
    return list(lines[:_RECENT_LINES])[::-1]
