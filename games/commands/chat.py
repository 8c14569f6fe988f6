import re
from datetime import timedelta

from accounts.models import User
from games.commands.room import locked_room
from games.models import ChatMessage
from games.refusals import RefusedError

MAX_LINE_LENGTH = 300
_LINES_IN_WINDOW = 5
_WINDOW = timedelta(seconds=10)

# Control characters, line separators, and the overrides that would reverse neighbouring text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def say(user: User, table_id: str, text: str) -> None:
    text = _UNPRINTABLE.sub(" ", text).strip()
    if not text:
        raise RefusedError("chat_empty")
    if len(text) > MAX_LINE_LENGTH:
        raise RefusedError("chat_too_long", limit=MAX_LINE_LENGTH)
    with locked_room(table_id) as room:
        if user.is_guest and not room.seats_of(user):
            raise RefusedError("members_only")
        recent = ChatMessage.objects.filter(user=user, notice="", sent_at__gt=room.now - _WINDOW)
        if recent.count() >= _LINES_IN_WINDOW:
            raise RefusedError("chat_too_fast")
        game = room.live_game
        watched = game if game and not game.colour_of(user) else None
        line = ChatMessage.objects.create(
            table=room.table, user=user, text=text, watched_game=watched, sent_at=room.now
        )
        room.send_chat(line, hidden_from=[watched.black_id, watched.white_id] if watched else [])
