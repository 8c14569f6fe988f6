"""Adding, claiming and ending jobs.

Every change of state is an UPDATE whose condition names the state that it expects. So of two
processes that want the same change, one gets it, on either database.
"""

import threading
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared
from games.models import Job, JobInput
from games.models.terms import new_id
from games.runtime.events import WAKE
from games.runtime.hub import publish_on_commit

JOBS_TOPIC = "jobs"
LEASE = timedelta(seconds=15)

_INPUT_PIECE_BYTES = 256 * 1024
_KEPT = timedelta(days=1)
_FAILURES_KEPT = timedelta(days=7)
_CLAIMABLE = (Job.State.WAITING, Job.State.RUNNING)

Result = dict[str, Any]


class LeaseLostError(Exception):
    """The job was cancelled, deleted or taken over, or this process is stopping."""


class TooManyJobsError(Exception):
    """The owner has as many unfinished jobs of this kind as one person may."""


class JobError(Exception):
    """A failure that its message explains, so the log needs no traceback."""


@dataclass(frozen=True)
class Kind:
    name: str
    # Runs on a thread, perhaps more than once. It writes only together with `Lease.save`.
    # None means that it has done one step, and goes behind the others of its priority.
    run: Callable[["Lease"], Result | None]
    # In each process.
    at_once: int
    # The pause before each further attempt. After the last of them the job has failed.
    retry_seconds: tuple[float, ...] = ()
    # How many one person may have unfinished.
    per_owner: int | None = None
    # Runs in the transaction that records the failure. The input is still there.
    on_failure: Callable[[Job], None] = lambda job: None


class Lease:
    """The right to work on a job, until it is not renewed in time."""

    def __init__(self, job: Job) -> None:
        self.job = job
        # Set when the work should stop. Whatever waits for long must watch it.
        self.stopped = threading.Event()

    def save(self, **progress: Any) -> None:
        """Store `done`, `total` or `result`, inside the transaction of the work that they count.

        Raises LeaseLostError, which undoes that transaction, if the job is no longer ours.
        Take any lock on a user first: deleting an account locks the user and then their jobs.
        """
        advanced = progress.get("done", 0) > self.job.done
        changes = {**progress, "attempts": 1} if advanced else progress
        if self.stopped.is_set() or not self._held().update(due_at=_lease_end(), **changes):
            raise LeaseLostError
        for name, value in changes.items():
            setattr(self.job, name, value)

    def renew(self) -> None:
        if not self._held().update(due_at=_lease_end()):
            self.stopped.set()

    def finish(self, result: Result) -> None:
        _end(self._held(), Job.State.DONE, result=result, error="")

    def fail(self, error: str) -> bool:
        """Returns whether the job was still ours."""
        return _end(self._held(), Job.State.FAILED, error=error)

    def retry(self, error: str, seconds: float) -> None:
        due_at = timezone.now() + timedelta(seconds=seconds)
        self._held().update(state=Job.State.WAITING, lease="", due_at=due_at, error=error)

    def release(self) -> None:
        """Put it back, behind the others of its priority, without counting the attempt."""
        self._held().update(
            state=Job.State.WAITING, lease="", due_at=timezone.now(), attempts=F("attempts") - 1
        )

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, lease=self.job.lease, state=Job.State.RUNNING)


def add(
    kind: Kind | str,
    owner: User | None,
    arguments: dict[str, Any] | None = None,
    data: bytes = b"",
    *,
    key: str = "",
    priority: int = 0,
    wake: bool = True,
) -> Job:
    """Queue a job, or return the unfinished one that has this `key`.

    Up to 256 kB of `data` take one transaction, which may be the caller's. With `wake` off the job
    is left for a moment to a caller who goes on to `runner.wait_for` it. A kind that only
    some processes can run is given by its name.
    """
    name, most = (kind, None) if isinstance(kind, str) else (kind.name, kind.per_owner)
    pieces, in_pieces = _pieces(data), len(data) > _INPUT_PIECE_BYTES
    fields = {
        "owner": owner,
        "arguments": arguments or {},
        "priority": priority,
        "state": Job.State.STORING if in_pieces else Job.State.WAITING,
        "due_at": _lease_end() if in_pieces else timezone.now(),
    }
    with transaction.atomic():
        if owner and most:
            # The owner's row is the lock for the count below.
            User.objects.select_for_update(no_key=True).filter(pk=owner.pk).exists()
        if key:
            job, is_new = Job.objects.get_or_create(
                kind=name, key=key, finished_at=None, defaults=fields
            )
            if not is_new:
                return job
        else:
            job = Job.objects.create(kind=name, **fields)
        if (
            owner
            and most
            and Job.objects.filter(owner=owner, kind=name, finished_at=None).count() > most
        ):
            raise TooManyJobsError
        if data:
            JobInput.objects.create(job=job, number=0, data=next(pieces))
    if in_pieces:
        _store_the_rest(job, pieces)
    if wake:
        publish_on_commit(JOBS_TOPIC, WAKE)
    return job


def unfinished(owner: User, *kinds: Kind) -> QuerySet[Job]:
    names = [kind.name for kind in kinds]
    return Job.objects.filter(owner=owner, kind__in=names, finished_at=None)


def input_of(job: Job) -> bytes:
    return b"".join(job.input.order_by("number").values_list("data", flat=True))


def kinds_due() -> list[str]:
    return _kinds_due(timezone.now())


@prepared
def _kinds_due(now: datetime) -> QuerySet[Job, str]:
    return _due(now).values_list("kind", flat=True).distinct()


def due_ids(kind: Kind, most: int, without: Collection[str] = ()) -> list[str]:
    due = _due(timezone.now()).filter(kind=kind.name).exclude(pk__in=without)
    return list(due.order_by("priority", "due_at").values_list("pk", flat=True)[:most])


def claim(job_id: str) -> Lease | None:
    """The attempt counts from here, so that a job which kills its process is also given up."""
    with transaction.atomic():
        claimed = _due(timezone.now()).filter(pk=job_id)
        if claimed.update(
            state=Job.State.RUNNING, lease=new_id(), due_at=_lease_end(), attempts=F("attempts") + 1
        ):
            return Lease(Job.objects.get(pk=job_id))
    return None


def cancel(job_id: str) -> None:
    """Its holder, if it has one, can write nothing more. A finished job stays as it is."""
    _end(Job.objects.filter(pk=job_id, finished_at=None), Job.State.CANCELLED)
    delete_input(job_id)


def delete_input(job_id: str) -> None:
    """Of a finished job, a piece at a time."""
    pieces = JobInput.objects.filter(job=job_id, job__finished_at__isnull=False)
    for piece in list(pieces.values_list("pk", flat=True)):
        JobInput.objects.filter(pk=piece).delete()


def delete(job_id: str) -> None:
    cancel(job_id)
    Job.objects.filter(pk=job_id).delete()


def delete_all_of(owner: User) -> None:
    for job_id in list(Job.objects.filter(owner=owner).values_list("pk", flat=True)):
        delete(job_id)


def clear_old() -> None:
    """Deletes old jobs, and what a process that died left half stored or half deleted."""
    now = timezone.now()
    old = Job.objects.filter(
        Q(finished_at__lt=now - _FAILURES_KEPT)
        | Q(finished_at__lt=now - _KEPT, state__in=[Job.State.DONE, Job.State.CANCELLED])
    )
    half_stored = Job.objects.filter(state=Job.State.STORING, due_at__lt=now)
    if half_stored.exists():
        _end(half_stored, Job.State.FAILED, error="The server stopped while storing the input.")
    for job_id in list(old.values_list("pk", flat=True)):
        delete(job_id)
    left = JobInput.objects.filter(job__finished_at__isnull=False)
    for job_id in set(left.values_list("job", flat=True)):
        delete_input(job_id)


def _pieces(data: bytes) -> Iterator[bytes]:
    for start in range(0, len(data), _INPUT_PIECE_BYTES):
        yield data[start : start + _INPUT_PIECE_BYTES]


def _store_the_rest(job: Job, pieces: Iterator[bytes]) -> None:
    storing = Job.objects.filter(pk=job.pk, state=Job.State.STORING)
    for number, piece in enumerate(pieces, 1):
        with transaction.atomic():
            if not storing.update(due_at=_lease_end()):
                return
            JobInput.objects.create(job=job, number=number, data=piece)
    job.state, job.due_at = Job.State.WAITING, timezone.now()
    storing.update(state=job.state, due_at=job.due_at)


def _due(now: datetime) -> QuerySet[Job]:
    return Job.objects.filter(state__in=_CLAIMABLE, due_at__lte=now)


def _end(jobs: QuerySet[Job], state: Job.State, **fields: Any) -> bool:
    ended = {"state": state, "lease": "", "due_at": None, "finished_at": timezone.now()}
    return bool(jobs.update(**ended, **fields))


def _lease_end() -> datetime:
    return timezone.now() + LEASE
