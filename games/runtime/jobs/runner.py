"""Runs claimed jobs in this process, a bounded number of each kind at once."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.db import Error, connection, transaction
from django.utils import timezone

from games.models import Job
from games.runtime import page_slots
from games.runtime.events import WAKE
from games.runtime.hub import hub
from games.runtime.jobs import helper_process, queue
from games.runtime.jobs.queue import JobError, Kind, Lease, LeaseLostError

logger = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_ERROR = 1000
# A job may end in another process, which tells this one nothing.
_POLL_SECONDS = 0.25

# Guards the two below, and is notified whenever a job of this process ends.
_changed = threading.Condition()
_places_taken: Counter[str] = Counter()
_leases: set[Lease] = set()


def due(kinds: Iterable[Kind]) -> list[tuple[Kind, str]]:
    """The jobs for which this process has room."""
    here, waiting = [lease.job.pk for lease in leases()], queue.kinds_due()
    return [
        (kind, job_id)
        for kind in kinds
        if kind.name in waiting and (room := kind.at_once - _places_taken[kind.name]) > 0
        for job_id in queue.due_ids(kind, room, without=here)
    ]


def start(kind: Kind, job_id: str) -> None:
    """Run it on a new thread, unless someone else has claimed it or the last place."""

    def run(lease: Lease) -> None:
        try:
            _run(kind, lease)
        finally:
            connection.close()

    if lease := _claim(kind, job_id):
        # A daemon, so that a mail server that hangs cannot keep a stopped site from exiting.
        threading.Thread(target=run, args=[lease], name=f"job-{kind.name}", daemon=True).start()


def wait_for(kind: Kind, job: Job, seconds: float) -> Job | None:
    """For a page that wants the outcome of a short job. Returns the job as it then stands.

    The page's thread would be idle, so it runs the job itself when the kind has room. `seconds`
    bounds the wait for that, or for whoever else runs it. None means that the job was deleted.
    """
    deadline = time.monotonic() + seconds
    while current := Job.objects.filter(pk=job.pk).first():
        if current.due_at is None or time.monotonic() > deadline:
            return current
        lease = _claim(kind, job.pk) if current.due_at <= timezone.now() else None
        with page_slots.released():
            if lease:
                _run(kind, lease)
            else:
                with _changed:
                    _changed.wait(_POLL_SECONDS)
    return None


def in_helper(
    lease: Lease, seconds: float, function: Callable[..., T], *arguments: Any, awaited: bool = False
) -> T:
    """Call a function in a process of its own. Neither it nor its module may use Django."""
    return_connection()
    try:
        return helper_process.call(function, arguments, seconds, lease.stopped, awaited)
    except helper_process.HelperError as error:
        raise (LeaseLostError if lease.stopped.is_set() else JobError)(str(error)) from None


def return_connection() -> None:
    """Call before a long wait. Jobs share PostgreSQL's pool of connections with pages."""
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()


def leases() -> list[Lease]:
    with _changed:
        return list(_leases)


def stop_all(seconds: float) -> None:
    """Each job puts itself back. One that does not in time falls due when its lease ends."""
    with _changed:
        for lease in _leases:
            lease.stopped.set()
        _changed.wait_for(lambda: not _leases, seconds)


def _claim(kind: Kind, job_id: str) -> Lease | None:
    with _changed:
        if _places_taken[kind.name] >= kind.at_once:
            return None
        _places_taken[kind.name] += 1
    lease = None
    try:
        lease = queue.claim(job_id)
    finally:
        with _changed:
            if lease:
                _leases.add(lease)
            else:
                _places_taken[kind.name] -= 1
    return lease


def _run(kind: Kind, lease: Lease) -> None:
    try:
        _attempt(kind, lease)
        queue.delete_input(lease.job.pk)
    except Error as error:
        # It falls due again when its lease ends.
        logger.warning("The outcome of a %s job could not be stored: %s", kind.name, error)
    finally:
        return_connection()
        with _changed:
            _leases.discard(lease)
            _places_taken[kind.name] -= 1
            _changed.notify_all()
        hub.publish(queue.JOBS_TOPIC, WAKE)


def _attempt(kind: Kind, lease: Lease) -> None:
    try:
        if lease.job.attempts > len(kind.retry_seconds) + 1:
            raise JobError("The server stopped during the last attempt.")
        result = kind.run(lease)
    except LeaseLostError:
        lease.release()
    except Exception as error:
        _retry_or_fail(kind, lease, error)
    else:
        if result is None:
            lease.release()
        else:
            lease.finish(result)


def _retry_or_fail(kind: Kind, lease: Lease, error: Exception) -> None:
    attempts, explained = lease.job.attempts, isinstance(error, JobError)
    # Another program's words may be in it, and PostgreSQL refuses NULs and lone surrogates.
    text = str(error) if explained else f"{type(error).__name__}: {error}"
    text = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_ERROR])
    traceback = None if explained else error
    if attempts <= len(kind.retry_seconds):
        seconds = kind.retry_seconds[attempts - 1]
        message = "A %s job failed and will run again in %g s: %s"
        logger.warning(message, kind.name, seconds, text, exc_info=traceback)
        lease.retry(text, seconds)
        return
    logger.error("A %s job failed and was given up: %s", kind.name, text, exc_info=traceback)
    with transaction.atomic():
        if lease.fail(text):
            kind.on_failure(lease.job)
