import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.throttle import Limit
from games.models import Challenge
from games.play.commands.players import end_challenge, lock_players, notify
from games.play.commands.seats import lock_tables_of, seat_and_begin
from games.play.queries.tables import is_playing
from games.play.settings import TableSettings
from games.rules import Colour
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError

_LIFETIME = timedelta(minutes=2)
# Going to another page closes one socket, and opens the next a moment later.
_SENDER_MAY_BE_GONE_FOR = timedelta(seconds=3)
_CHALLENGES = Limit("challenges", attempts=10, seconds=60)


@transaction.atomic
def challenge(sender: User, name: str, colour: Colour | None, settings: TableSettings) -> None:
    """Challenge someone who is online, in place of any earlier challenge to them."""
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
    if is_playing(sender):
        raise RefusedError("already_playing")
    if is_playing(recipient):
        raise RefusedError("player_busy", name=recipient.username)
    if not recipient.connections.exists():
        raise RefusedError("player_offline", name=recipient.username)
    Challenge.objects.filter(sender=sender, recipient=recipient).delete()
    Challenge.objects.create(
        **settings.terms(),
        sender=sender,
        recipient=recipient,
        colour=colour or "",
        expires_at=timezone.now() + _LIFETIME,
    )
    notify([sender.pk, recipient.pk])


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
