"""The figures on the admin's front page."""

import shutil
import socket
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone

from games.lobby.queries.listing import people_online
from games.models import Game, Job, LastBackup
from games.models.labels import Pace
from games.notifications.mail import sending
from games.runtime.jobs import mail
from games.upkeep.backups import schedule

_NAMES_SHOWN = 30
_LITTLE_DISK = 1024**3
_FAILED = Q(state=Job.State.FAILED)
# It has failed at least once, and has not been given up.
_RETRIED = Q(finished_at=None) & ~Q(error="")


def overview() -> dict[str, Any]:
    return {
        "people": _people(),
        "games": _games(),
        "jobs": _jobs(),
        "mail": _mail(),
        "disk": _disk(),
        "backup": _backup(),
    }


def _people() -> dict[str, Any]:
    present = people_online()
    count, shown = present.count(), list(present[:_NAMES_SHOWN])
    return {"count": count, "shown": shown, "more": count > len(shown)}


def _games() -> dict[str, int]:
    counts = {pace: Count("pk", filter=Q(pace=pace)) for pace in Pace.values}
    ended = Game.objects.filter(ended_at__gt=timezone.now() - timedelta(days=1))
    in_progress = Game.objects.filter(ended_at=None).aggregate(all=Count("pk"), **counts)
    return {**in_progress, "ended": ended.count()}


def _jobs() -> dict[str, Any]:
    waiting = Q(state=Job.State.WAITING)
    return Job.objects.aggregate(
        waiting=Count("pk", filter=waiting),
        running=Count("pk", filter=Q(state=Job.State.RUNNING)),
        failed=Count("pk", filter=_FAILED),
        due_since=Min("due_at", filter=waiting & Q(due_at__lt=timezone.now())),
    )


def _mail() -> dict[str, Any]:
    letters = Job.objects.filter(kind__in=[mail.MAIL.name, sending.JOB.name])
    counts = letters.aggregate(
        failed=Count("pk", filter=_FAILED), retried=Count("pk", filter=_RETRIED)
    )
    return {**counts, "last": letters.filter(_FAILED | _RETRIED).order_by("created_at").last()}


def _disk() -> dict[str, Any]:
    usage = shutil.disk_usage(settings.DATA_DIR)
    return {
        "free": usage.free,
        "total": usage.total,
        "low": usage.free < _LITTLE_DISK,
        "place": f"{socket.gethostname()}: {settings.DATA_DIR}",
    }


def _backup() -> dict[str, Any]:
    jobs = Job.objects.filter(kind=schedule.JOB.name)
    failures = jobs.filter(_FAILED).order_by("finished_at")
    if since := LastBackup.objects.filter(kind=LastBackup.Kind.SCHEDULED).first():
        failures = failures.filter(finished_at__gt=since.made_at)
    return {
        "last": LastBackup.objects.order_by("made_at").last(),
        "failure": failures.last(),
        "running": jobs.filter(finished_at=None).exists(),
    }
