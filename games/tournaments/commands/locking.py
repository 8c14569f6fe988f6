"""The frame of every command on a tournament, and the ways in which one ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Entrant, Notification, Tournament
from games.notifications import commands as notifications
from games.play.policy import policy_of
from games.runtime.events import WAKE
from games.runtime.hub import publish_on_commit
from games.runtime.refusals import RefusedError
from games.tournaments.queries.listing import may_organise
from games.tournaments.queries.state import load
from games.tournaments.systems.results import Result

TOURNAMENTS_TOPIC = "tournaments"


def tournament_topic(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


def publish_change(tournament_id: str) -> None:
    """This server then looks for the event's next step, and those with watchers read it again."""
    publish_on_commit(TOURNAMENTS_TOPIC, WAKE)
    publish_on_commit(tournament_topic(tournament_id), WAKE)


@contextmanager
def lock_tournament(tournament_id: str, organiser: User | None = None) -> Iterator[Tournament]:
    """Saves the row afterwards, with a new version. An `organiser` is checked to be one."""
    with transaction.atomic():
        rows = Tournament.objects.select_for_update(no_key=True)
        tournament = rows.filter(pk=tournament_id).first()
        if tournament is None:
            raise RefusedError("no_such_tournament")
        if organiser and not may_organise(organiser, tournament):
            raise RefusedError("not_organiser")
        yield tournament
        tournament.version += 1
        tournament.changed_at = timezone.now()
        tournament.save()
        publish_change(tournament.id)


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise RefusedError("tournament_over")


def announce(tournament: Tournament, kind: str, by: User | None = None, **details: Any) -> None:
    tournament.announcements.create(kind=kind, by=by, at=timezone.now(), **details)


def close(tournament: Tournament, status: Tournament.Status) -> None:
    """Games in progress go on to their end, and no longer count here."""
    undecided = Q(game__isnull=False, game__ended_at=None) | Q(waits_until__isnull=False)
    tournament.pairings.filter(undecided).update(unplayed=Result.VOID, waits_until=None)
    tournament.status, tournament.ends_at = status, timezone.now()
    tournament.next_round_at = tournament.paused_at = None
    notifications.clear(tournament.id)
    store_places(tournament)
    if status == Tournament.Status.FINISHED and not policy_of(tournament).needs_presence:
        news = {
            "subject": tournament.id,
            "value": tournament.name,
            "path": tournament.get_absolute_url(),
        }
        placed = tournament.entrants.filter(place__isnull=False, user__is_active=True)
        kind = Notification.Kind.STANDINGS
        notifications.add([Notification(user_id=e.user_id, kind=kind, **news) for e in placed])


def store_places(tournament: Tournament) -> None:
    """For profiles, which could not work out every event's standings. The audit checks them."""
    if tournament.status != Tournament.Status.FINISHED:
        return
    state = load(tournament)
    placed = [e for key, e in state.entrants.items() if key in state.standings]
    for entrant in placed:
        entrant.place = state.standings[entrant.user_id].rank
    Entrant.objects.bulk_update(placed, ["place"])
