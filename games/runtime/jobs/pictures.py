"""Decodes an uploaded picture in a helper process, while the settings page waits."""

import base64

from accounts import picture_decoding
from accounts.models import User
from games.models import Job
from games.runtime.jobs import queue, runner

# Both together stay under the minute after which a proxy commonly gives up.
_WAIT_SECONDS = 25
_DECODING_SECONDS = 30


def decode(owner: User, data: bytes, as_logo: bool = False) -> bytes | str:
    """The site's PICTURE_DECODER: the picture, or the code of a refusal in `accounts.avatars`."""
    try:
        added = queue.add(PICTURE, owner, {"logo": True} if as_logo else {}, data, wake=False)
    except queue.TooManyJobsError:
        return "busy"
    job = runner.wait_for(PICTURE, added, _WAIT_SECONDS)
    if job and job.state == Job.State.RUNNING:
        job = runner.wait_for(PICTURE, job, _DECODING_SECONDS)
    if job and job.state == Job.State.FAILED:
        return "failed"
    # Only a failure is of use to the operator, and the row has a copy of the picture.
    queue.delete(added.pk)
    if not job or job.state != Job.State.DONE:
        return "busy"
    return job.result.get("refusal") or base64.b64decode(job.result["picture"])


def _decode(lease: queue.Lease) -> queue.Result:
    data = queue.input_of(lease.job)
    as_logo = lease.job.arguments.get("logo")
    convert = picture_decoding.to_logo if as_logo else picture_decoding.to_avatar
    picture = runner.in_helper(lease, _DECODING_SECONDS, convert, data, awaited=True)
    if isinstance(picture, str):
        return {"refusal": picture}
    return {"picture": base64.b64encode(picture).decode()}


# No second attempt: a picture that killed one process would kill the next.
PICTURE = queue.Kind("picture", _decode, at_once=2, per_owner=6)
