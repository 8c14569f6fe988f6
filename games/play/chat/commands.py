import re
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.timesince import timeuntil

from accounts.blocks import kept_apart_from
from accounts.models import User
from accounts.site.models import current
from games.models import ChatMessage, Game
from games.play.chat.queries import spectator_events, topic_of
from games.play.commands.players import lock_players
from games.play.commands.seats import require_active
from games.play.locked_table import LockedTable, lock_table
from games.play.queries.events import chat_event
from games.play.slow import table_notifications
from games.runtime.hub import publish_on_commit
from games.runtime.refusals import RefusedError

MAX_MESSAGE_LENGTH = 300
_MESSAGES_IN_WINDOW = 5
_WINDOW = timedelta(seconds=10)
_REF_REMEMBERED = timedelta(days=1)

# Control characters, line separators, and the overrides that would reverse neighbouring text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def say(user: User, table_id: str, text: str, ref: str = "") -> None:
    _require_chat()
    text = _tidied(text)
    with lock_table(table_id) as locked:
        if user.is_guest and not locked.seats_of(user):
            raise RefusedError("members_only")
        if not _admit_message(user, ref, locked.now):
            return
        game = locked.live_game
        watched = game if game and not game.colour_of(user) else None
        message = ChatMessage.objects.create(
            table=locked.table,
            user=user,
            text=text,
            watched_game=watched,
            ref=ref,
            sent_at=locked.now,
        )
        players = [watched.black_id, watched.white_id] if watched else []
        hidden_from = players + kept_apart_from(user)
        locked.publish(chat_event(message, hidden_from))
        if locked.policy.notifies and locked.game:
            table_notifications.of_message(locked.game, user, hidden_from)


@transaction.atomic
def say_in_lobby(user: User, text: str, ref: str = "", tournament_id: str | None = None) -> None:
    """In the site's lobby, or in a tournament's."""
    _require_chat()
    text, now = _tidied(text), timezone.now()
    if user.is_guest:
        raise RefusedError("members_only")
    if not _admit_message(user, ref, now):
        return
    message = ChatMessage.objects.create(
        user=user, text=text, ref=ref, sent_at=now, tournament_id=tournament_id
    )
    publish_on_commit(topic_of(message), chat_event(message, hidden_from=kept_apart_from(user)))


def release_spectator_messages(locked: LockedTable, game: Game) -> None:
    for event in spectator_events(game):
        locked.publish(event)


def announce_result(locked: LockedTable, game: Game) -> None:
    if not game.winner:
        locked.announce(f"ended_{game.reason}")
    elif game.one_screen:
        locked.announce(f"{game.winner}_won")
    else:
        locked.announce(f"won_{game.reason}", game.player(game.winner))


def _require_chat() -> None:
    if not current().chat:
        raise RefusedError("chat_off")


def _tidied(text: str) -> str:
    text = _UNPRINTABLE.sub(" ", text).strip()
    if not text:
        raise RefusedError("chat_empty")
    if len(text) > MAX_MESSAGE_LENGTH:
        raise RefusedError("chat_too_long", limit=MAX_MESSAGE_LENGTH)
    return text


def require_not_muted(user: User) -> None:
    """Asks the database, since a socket keeps its user for as long as it is open."""
    now = timezone.now()
    muted = User.objects.filter(pk=user.pk, muted_until__gt=now)
    if until := muted.values_list("muted_until", flat=True).first():
        # Put into words when the message is, in its reader's language; and never "0 minutes".
        span = lazy(timeuntil, str)(max(until, now + timedelta(minutes=1)), now)
        raise RefusedError("muted", span=span)


def _admit_message(user: User, ref: str, now: datetime) -> bool:
    """False if it is stored already. The user's lock guards this, and their one allowance."""
    lock_players(user)
    require_active(user)
    written = ChatMessage.objects.filter(user=user, notice="")
    if ref and written.filter(ref=ref, sent_at__gt=now - _REF_REMEMBERED).exists():
        return False
    require_not_muted(user)
    if written.filter(sent_at__gt=now - _WINDOW).count() >= _MESSAGES_IN_WINDOW:
        raise RefusedError("chat_too_fast")
    return True
