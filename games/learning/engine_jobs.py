"""Putting reviews, analysis and puzzle moves into the job queue."""

from accounts.models import User
from accounts.throttle import Limit
from games.learning.engine_job_queries import KIND, jobs_for, key_of
from games.lobby.queries.pending import is_playing_rated
from games.models import Analysis, Review
from games.runtime.jobs import queue
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError

# Someone is waiting on a question, so it goes before any review.
_QUESTION_PRIORITY, _REVIEW_PRIORITY = 0, 1


def require_fair_play(user: User) -> None:
    if is_playing_rated(user):
        raise RefusedError("no_analysis")


def admit(user: User, limit: Limit) -> None:
    require_fair_play(user)
    require_capacity()
    if wait := limit.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)


def add_job(subject: Analysis | Review) -> None:
    if isinstance(subject, Review):
        arguments, priority = {"review": str(subject.pk)}, _REVIEW_PRIORITY
    else:
        arguments, priority = {"question": subject.pk}, _QUESTION_PRIORITY
    queue.add(KIND, None, arguments, key=key_of(subject), priority=priority)


def delete_with_jobs(subject: Analysis | Review) -> None:
    jobs_for(subject).delete()
    subject.delete()
