"""Seeks and challenges, the game that keeps someone from either, and the seat that they hold."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.utils import timezone

from accounts.blocks import kept_apart
from accounts.prepared import prepared
from games.models import Challenge, Seat, Seek, Table
from games.play.policy import policy_of
from games.play.queries import messages
from games.play.queries.tables import AT_A_LIVE_GAME, seeks_of
from games.rules import Colour, pairing
from games.runtime.sockets import protocol


def pending_messages(user_ids: Collection[int]) -> dict[int, protocol.PendingMessage]:
    found: dict[int, protocol.PendingMessage] = {
        user_id: {"type": "pending", "seek": None, "challenges": [], "playing": None, "seat": None}
        for user_id in user_ids
    }
    for seek in seeks_of(user_ids):
        found[seek.user_id]["seek"] = messages.terms(seek)
    at_table: dict[str, list[Seat]] = defaultdict(list)
    for seat in _seats_at_tables_of(user_ids):
        at_table[seat.table_id].append(seat)
        if seat.playing and seat.user_id in found:
            found[seat.user_id]["playing"] = seat.table_id
            if seat.awaited and policy_of(seat.table).paired:
                found[seat.user_id]["awaited"] = True
    for pair in at_table.values():
        for own in pair:
            if own.user_id in found:
                opposite = next((other for other in pair if other is not own), None)
                found[own.user_id]["seat"] = _seat_message(own.table, opposite)
    for challenge in _challenges_of(user_ids):
        shown: protocol.Challenge = {
            "id": challenge.id,
            "from": challenge.sender.username,
            "to": challenge.recipient.username,
            "colour": Colour(challenge.colour) if challenge.colour else None,
            **messages.terms(challenge),
        }
        for user_id in {challenge.sender_id, challenge.recipient_id} & found.keys():
            found[user_id]["challenges"].append(shown)
    return found


@prepared
def _seats_at_tables_of(user_ids: Collection[int]) -> QuerySet[Any]:
    tables = Seat.objects.filter(user__in=user_ids, exclusive=True).values("table")
    seats = Seat.objects.filter(table__in=tables).select_related("user", "table")
    return seats.annotate(playing=ExpressionWrapper(AT_A_LIVE_GAME, BooleanField()))


@prepared
def _challenges_of(user_ids: Collection[int]) -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(Q(sender__in=user_ids) | Q(recipient__in=user_ids))
    return challenges.select_related("sender", "recipient").order_by("expires_at")


def _seat_message(table: Table, opposite: Seat | None) -> protocol.OwnSeat:
    # Someone who merely stays seated after a game is not waiting for another.
    waiting = (
        opposite is not None
        and opposite.away_since is None
        and (opposite.ready_at is not None or not table.rematch)
    )
    return {
        "table": table.id,
        "opponent": opposite.user.username if opposite else None,
        "waiting": waiting,
        "invited": table.private and table.game_id is None,
    }


def seeks_to_match() -> list[tuple[Seek, Seek]]:
    now = timezone.now()
    seeks = {seek.user_id: seek for seek in _seeks()}
    apart = kept_apart(list(seeks))
    pools: dict[tuple[Any, ...], list[pairing.Seeker]] = defaultdict(list)
    for seek in seeks.values():
        waited = (now - seek.made_at).total_seconds()
        seeker = pairing.Seeker(seek.user_id, seek.rating, waited, apart[seek.user_id])
        # Whoever wants to play a bot challenges it.
        pools[seek.user.is_bot, *seek.terms().values()].append(seeker)
    return [(seeks[a.id], seeks[b.id]) for pool in pools.values() for a, b in pairing.pair(pool)]


@prepared
def _seeks() -> QuerySet[Seek]:
    return Seek.objects.select_related("user")
