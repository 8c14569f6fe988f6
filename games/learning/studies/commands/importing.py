"""Files as chapters. A helper process reads them, and their nodes are stored a piece at a time."""

import hashlib
import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.throttle import Limit
from games.learning.studies import access, node_store, packing
from games.learning.studies.commands.chapters import append_chapters
from games.learning.studies.commands.locking import locked, note_change, publish
from games.models import Chapter, Job, Study
from games.notifications import commands as notifications
from games.runtime.jobs import queue, runner
from games.runtime.refusals import RefusedError

_READING_SECONDS = 300
_IMPORTS = Limit("study-imports", attempts=30, seconds=3600)


def start_import(
    user: User,
    study_id: str,
    files: Sequence[tuple[str, bytes]],
    rule: str,
    encoding: str,
    name: str = "",
    is_new: bool = False,
) -> Job:
    """`name` is for a lone chapter. A study that `is_new` goes again if nothing can be read."""
    access.open_study(study_id, user, access.Role.EDITOR)
    if wait := _IMPORTS.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)
    data, listed = b"".join(data for _, data in files), [(file, len(data)) for file, data in files]
    arguments: dict[str, Any] = {
        "study": study_id,
        "files": listed,
        "rule": rule,
        "encoding": encoding,
    }
    arguments |= {"name": name, "is_new": is_new}
    # The same file sent twice is one import.
    key = hashlib.sha256(json.dumps([user.pk, arguments]).encode() + data).hexdigest()
    try:
        return queue.add(JOB, user, arguments, data, key=key)
    except queue.TooManyJobsError:
        raise RefusedError("busy", seconds=10) from None


def _import(lease: queue.Lease) -> queue.Result:
    """The job's `done` counts the pieces that are stored, and commits with them."""
    job, arguments = lease.job, lease.job.arguments
    data, (names, lengths) = queue.input_of(job), zip(*arguments["files"], strict=True)
    contents = (data[start:end] for start, end in pairwise(accumulate(lengths, initial=0)))
    files = list(zip(names, contents, strict=True))
    reading = runner.in_helper(
        lease, _READING_SECONDS, packing.read, files, arguments["rule"], arguments["encoding"]
    )
    try:
        ids = job.result.get("chapters") or _make_chapters(lease, reading.chapters)
        chapters = zip(ids, reading.chapters, strict=True)
        pieces = [(key, piece) for key, packed in chapters for piece in packed.pieces]
        for key, piece in pieces[job.done :]:
            with transaction.atomic():
                _study_of(job)
                lease.save(done=job.done + 1)
                node_store.insert(key, piece)
        result = {"chapters": ids, "remarks": reading.remarks}
        _finish(lease, result)
    except RefusedError as refusal:
        result = {"refusal": refusal.code, "details": refusal.details}
        _finish(lease, result)
    return result


def _study_of(job: Job) -> Study:
    """Locked. Whoever asked may have lost the right to it since."""
    return access.require(locked(job.arguments["study"]), job.owner, access.Role.EDITOR)[0]


@transaction.atomic
def _make_chapters(lease: queue.Lease, chapters: Sequence[packing.Packed]) -> list[str]:
    job = lease.job
    fields = [packed.fields | {"filled_by": job.pk} for packed in chapters]
    if len(fields) == 1:
        stem = job.arguments["files"][0][0].rpartition(".")[0]
        fields[0]["name"] = job.arguments["name"] or fields[0]["name"] or stem
    ids = [chapter.id for chapter in append_chapters(_study_of(job), fields)]
    lease.save(total=sum(len(packed.pieces) for packed in chapters), result={"chapters": ids})
    return ids


@transaction.atomic
def _finish(lease: queue.Lease, result: queue.Result) -> None:
    """The chapters appear whole, or not at all."""
    study = locked(lease.job.arguments["study"])
    lease.save()
    if study and result.get("chapters"):
        study.chapters.filter(filled_by=lease.job.pk).update(filled_by="")
        note_change(study)
        publish(study)
    _end(lease.job, failed=not result.get("chapters"))
    lease.finish(result)


def _end(job: Job, failed: bool = True) -> None:
    Chapter.objects.filter(study=job.arguments["study"], filled_by=job.pk).update(study=None)
    if job.arguments["is_new"]:
        Study.objects.filter(pk=job.arguments["study"], chapters=None).delete()
    notifications.tell_of_import(job, "study_import", failed)


JOB = queue.Kind(
    "study_import", _import, at_once=1, retry_seconds=(1, 5), per_owner=3, on_failure=_end
)
