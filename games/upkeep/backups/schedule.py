"""Backs the site up as often as the operator has chosen, and deletes the oldest copies."""

import shutil
import socket
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from accounts.site import models as site
from games.models import Job, LastBackup
from games.runtime import database
from games.runtime.jobs import queue, runner
from games.runtime.loops import repeat
from games.upkeep.backups import writing
from games.upkeep.site_settings import SITE_TOPIC

_CHECK_SECONDS = 60
_LONGEST_SECONDS = 6 * 3600
_PAUSE_AFTER_FAILURE = timedelta(minutes=15)
_LEFT_FOR_THE_DATABASE = 200 * 1024**2
# Only files with this name are ever deleted. They sort by their time, which is in UTC.
_NAME = "gomoku-scheduled-{}.zip"


async def run() -> None:
    await repeat(_check, _CHECK_SECONDS, wake_on=SITE_TOPIC)


async def _check() -> None:
    if await database.read(is_due):
        # With a key, so that the servers of a site make one job between them.
        await database.run(queue.add, JOB, None, key="site")


def is_due() -> bool:
    """By the time since the last one, and not at an hour of the day, when a laptop may be shut."""
    hours, now = site.stored().backup_hours, timezone.now()
    if not hours:
        return False
    # One far in the future was made by a wrong clock, and must not put off all the others.
    lately = now - timedelta(hours=hours), now + timedelta(hours=1)
    made = LastBackup.objects.filter(kind=LastBackup.Kind.SCHEDULED, made_at__range=lately)
    failed = Job.objects.filter(
        kind=JOB.name, state=Job.State.FAILED, finished_at__gt=now - _PAUSE_AFTER_FAILURE
    )
    return not made.exists() and not failed.exists()


def record(path: Path, scheduled: bool) -> None:
    details = {
        "made_at": timezone.now(),
        "machine": socket.gethostname(),
        "path": str(path.absolute()),
        "size": path.stat().st_size,
    }
    kind = LastBackup.Kind.SCHEDULED if scheduled else LastBackup.Kind.MANUAL
    # One statement. After a backup, SQLite's transactions are deferred, and one that read before
    # it wrote would fail at once on a busy site. The backup would then be made again and again.
    LastBackup.objects.bulk_create(
        [LastBackup(kind=kind, **details)],
        update_conflicts=True,
        unique_fields=["kind"],
        update_fields=list(details),
    )


def _back_up(lease: queue.Lease) -> queue.Result:
    # Another server may have finished one between the check and the queueing.
    if not is_due():
        if lease.job.error:
            # The first attempt made its backup, and could not delete the old ones.
            raise queue.JobError(lease.job.error)
        return {}
    folder: Path = settings.BACKUP_DIR
    path = folder / _name_at(timezone.now())
    try:
        _prepare(folder)
        restored = _has_unrecorded_backups(folder)
        if problem := runner.in_helper(lease, _LONGEST_SECONDS, writing.write, str(path)):
            raise queue.JobError(problem)
        # A restore also brings back an old number to keep, and the operator may yet need any file.
        if not restored:
            delete_old(path, site.stored().backups_kept)
    except OSError as error:
        raise queue.JobError(f"Cannot use {folder}: {error.strerror}.") from error
    return {}


def _name_at(moment: datetime) -> str:
    return _NAME.format(f"{moment:%Y%m%d-%H%M%S}")


def _has_unrecorded_backups(folder: Path) -> bool:
    """Later than the last that the database knows of, and not dated ahead by a wrong clock."""
    last = LastBackup.objects.filter(kind=LastBackup.Kind.SCHEDULED).first()
    known, now = _name_at(last.made_at) if last else "", _name_at(timezone.now())
    return any(known < file.name <= now for file in folder.glob(_NAME.format("*")))


def _prepare(folder: Path) -> None:
    # Not its parents, whose absence may mean that a disk is not plugged in.
    folder.mkdir(mode=0o700, exist_ok=True)
    # What a server that was stopped during a backup left behind.
    for draft in folder.glob(_NAME.format("*") + ".*.partial"):
        draft.unlink(missing_ok=True)
    last = LastBackup.objects.order_by("made_at").last()
    # The database is often on this disk, and a full one would stop every game.
    if shutil.disk_usage(folder).free < _LEFT_FOR_THE_DATABASE + (last.size if last else 0):
        raise queue.JobError(f"The disk of {folder} is too full for a backup.")


def delete_old(newest: Path, kept: int) -> None:
    """The one just made stays, even if a wrong clock has given it an early name."""
    others = sorted(set(newest.parent.glob(_NAME.format("*"))) - {newest}, reverse=True)
    for old in others[kept - 1 :]:
        old.unlink(missing_ok=True)


# A second attempt at once, since the first may have died with its server.
JOB = queue.Kind("backup", _back_up, at_once=1, retry_seconds=(1,))
