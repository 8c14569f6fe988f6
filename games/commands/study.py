"""The queue that reviews, analysis and puzzles share."""

from datetime import timedelta
from typing import TypeVar

from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.models import Analysis, Review
from games.pressure import require_capacity
from games.queries.pending import is_playing_rated
from games.refusals import RefusedError

J = TypeVar("J", Analysis, Review)

# A claim is only a lease: if its process dies, the job falls due again.
_LEASE = timedelta(seconds=15)


def require_fair_play(user: User) -> None:
    if is_playing_rated(user):
        raise RefusedError("no_analysis")


def admit(user: User, limit: Limit) -> None:
    require_fair_play(user)
    require_capacity()
    if wait := limit.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)


def claim_job() -> Analysis | Review | None:
    """Someone is waiting on an analysis, so it goes first. Reviews take turns, a move at a time."""
    return _claim(Analysis) or _claim(Review)


def release(job: Analysis | Review) -> None:
    """Put back a job that was interrupted."""
    type(job).objects.filter(pk=job.pk, due_at=job.due_at).update(due_at=job.asked_at)


def _claim(model: type[J]) -> J | None:
    now = timezone.now()
    related = ["game__black", "game__white", "imported__owner"] if model is Review else ["puzzle"]
    for job in (
        model.objects.select_related(*related).filter(due_at__lte=now).order_by("due_at")[:4]
    ):
        if model.objects.filter(pk=job.pk, due_at=job.due_at).update(due_at=now + _LEASE):
            job.due_at = now + _LEASE
            return job
    return None
