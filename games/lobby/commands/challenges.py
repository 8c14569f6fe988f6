import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.throttle import Limit
from games.models import Challenge, Notification
from games.models.labels import Pace
from games.notifications import commands as notifications
from games.notifications.queries import INBOX_PATH
from games.play.commands.players import end_challenge, lock_players, notify
from games.play.commands.seats import lock_tables_of, require_active, seat_and_begin
from games.play.queries.tables import is_playing
from games.play.settings import TableSettings
from games.play.slow.queries import SLOW_INVITATIONS_WAIT, require_room_for_slow_game
from games.rules import Colour
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError

_LIFETIME = timedelta(minutes=2)
# Going to another page closes one socket, and opens the next a moment later.
_SENDER_MAY_BE_GONE_FOR = timedelta(seconds=3)
_MOST_WAITING = 40
_CHALLENGES = Limit("challenges", attempts=10, seconds=60)


@transaction.atomic
def challenge(sender: User, name: str, colour: Colour | None, settings: TableSettings) -> None:
    """In place of any earlier challenge to them of the same pace."""
    settings.check(sender)
    require_capacity()
    recipient = User.objects.named(name).first()
    if recipient is None:
        raise RefusedError("no_such_player")
    if recipient == sender:
        raise RefusedError("self_challenge")
    if settings.rated and recipient.is_guest:
        raise RefusedError("rated_guest")
    lock_players(sender, recipient)
    if _CHALLENGES.spend(sender.pk):
        raise RefusedError("rate_limited")
    if is_blocked_between(sender, recipient):
        raise RefusedError("blocked")
    if not _takes_challenges(recipient, sender):
        raise RefusedError("no_challenges", name=recipient.username)
    waits = settings.pace == Pace.SLOW
    (_require_room_to_wait if waits else _require_both_free)(sender, recipient)
    for earlier in Challenge.objects.filter(sender=sender, recipient=recipient, pace=settings.pace):
        notifications.clear(earlier.id)
        earlier.delete()
    made = Challenge.objects.create(
        **settings.terms(),
        sender=sender,
        recipient=recipient,
        colour=colour or "",
        expires_at=timezone.now() + (SLOW_INVITATIONS_WAIT if waits else _LIFETIME),
    )
    notify([sender.pk, recipient.pk])
    if waits:
        _post(made, Notification.Kind.CHALLENGE, recipient, sender, "/my-games/")


def _takes_challenges(recipient: User, sender: User) -> bool:
    if recipient.challengers == User.Challengers.FOLLOWED:
        return recipient.follows.filter(followed=sender).exists()
    return recipient.challengers == User.Challengers.EVERYONE


def _require_both_free(sender: User, recipient: User) -> None:
    if is_playing(sender):
        raise RefusedError("already_playing")
    if is_playing(recipient):
        raise RefusedError("player_busy", name=recipient.username)
    if not recipient.connections.exists():
        raise RefusedError("player_offline", name=recipient.username)


def _require_room_to_wait(sender: User, recipient: User) -> None:
    if recipient.is_computer:
        raise RefusedError("slow_solo")
    if not User.objects.filter(pk=recipient.pk, is_active=True).exists():
        raise RefusedError("no_such_player")
    require_active(sender)
    require_room_for_slow_game(sender)
    to_others = Challenge.objects.filter(sender=sender, pace=Pace.SLOW).exclude(recipient=recipient)
    if to_others.count() >= _MOST_WAITING:
        raise RefusedError("too_many_challenges", limit=_MOST_WAITING)


def _post(subject: Challenge, kind: str, user: User, about: User, path: str) -> None:
    notifications.post(
        Notification(user=user, kind=kind, subject=subject.id, path=path, about=about)
    )


def answer_challenge(user: User, challenge_id: str, accept: bool) -> None:
    addressed = Challenge.objects.filter(pk=challenge_id, recipient=user)
    sender = _open(addressed).sender
    with lock_tables_of([user, sender]) as locked_tables:
        found = _open(addressed)
        if accept and found.sender_left_at:
            raise RefusedError("player_offline", name=sender.username)
        end_challenge(found, "accepted" if accept else "declined")
        if accept:
            sender_is_black = (found.colour or secrets.choice(list(Colour))) == Colour.BLACK
            seat_and_begin(
                locked_tables, found, *((sender, user) if sender_is_black else (user, sender))
            )
        elif found.pace == Pace.SLOW:
            _post(found, Notification.Kind.DECLINED, sender, user, INBOX_PATH)


@transaction.atomic
def withdraw_challenge(user: User, challenge_id: str) -> None:
    lock_players(user)
    end_challenge(_open(Challenge.objects.filter(pk=challenge_id, sender=user)), "withdrawn")


def lapsed_ids() -> list[str]:
    return list(Challenge.objects.filter(_lapsed()).values_list("pk", flat=True))


@transaction.atomic
def end_if_lapsed(challenge_id: str) -> None:
    for found in Challenge.objects.filter(_lapsed(), pk=challenge_id):
        end_challenge(found, "expired" if found.expires_at <= timezone.now() else "withdrawn")


def _lapsed() -> Q:
    now = timezone.now()
    return Q(expires_at__lte=now) | Q(sender_left_at__lte=now - _SENDER_MAY_BE_GONE_FOR)


def _open(challenges: QuerySet[Challenge]) -> Challenge:
    found = challenges.exclude(_lapsed()).select_related("sender").first()
    if found is None:
        raise RefusedError("challenge_gone")
    return found
