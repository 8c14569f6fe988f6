"""Putting reviews, analysis and puzzle moves into the job queue."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.models import Analysis, Job, Review
from games.play.queries.tables import is_barred_from_engine
from games.runtime.jobs import queue
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError

# Someone is waiting on a question, so it goes before any review. Whoever has a first answer
# already goes after it, and the longer they have had the engine, the further back.
_QUESTION_PRIORITY, REVIEW_PRIORITY = 0, 1
ROUND_SECONDS = (0.06, 0.4, 1.5, 5, 15, 45)
"""A page asks for each round when it has the last, so a search ends when its reader has gone."""
KIND = "engine"
_PAUSE_MS_A_JOB, _LONGEST_PAUSE_MS = 70, 2000


def require_fair_play(user: User) -> None:
    if is_barred_from_engine(user):
        raise RefusedError("no_analysis")


def admit(user: User, limit: Limit) -> None:
    require_fair_play(user)
    require_capacity()
    if wait := limit.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)


def add_job(subject: Analysis | Review, **more: object) -> None:
    if isinstance(subject, Review):
        arguments, priority = {"review": str(subject.pk)}, REVIEW_PRIORITY
    else:
        arguments, priority = {"question": subject.pk}, _QUESTION_PRIORITY + (subject.round or 0)
    queue.add(KIND, None, {**arguments, **more}, key=key_of(subject), priority=priority)


def delete_with_jobs(subject: Analysis | Review) -> None:
    jobs_for(subject).delete()
    subject.delete()


def key_of(subject: Analysis | Review) -> str:
    return f"{'review' if isinstance(subject, Review) else 'question'}:{subject.pk}"


def jobs_for(subject: Analysis | Review) -> QuerySet[Job]:
    return Job.objects.filter(kind=KIND, key=key_of(subject))


def was_given_up(unfinished: Analysis | Review) -> bool:
    """A job that is done counts as going on: it ended after the caller read its subject."""
    return (
        not jobs_for(unfinished).exclude(state__in=[Job.State.FAILED, Job.State.CANCELLED]).exists()
    )


def pause_ms(question: Analysis) -> int:
    """How long its page should wait before asking again. A crowd that asked often would take the
    processor from the engine that it waits for, and from live games."""
    job = jobs_for(question).filter(state=Job.State.WAITING).first()
    if job is None:
        return 0
    ahead = Job.objects.filter(
        Q(priority__lt=job.priority) | Q(priority=job.priority, due_at__lt=job.due_at),
        kind=KIND,
        due_at__lte=timezone.now(),
    )
    return min(_LONGEST_PAUSE_MS, _PAUSE_MS_A_JOB * ahead.count())


def count_waiting() -> int:
    return Job.objects.filter(kind=KIND, due_at__lte=timezone.now()).count()


def most_urgent_priority() -> int | None:
    """Among the jobs that wait."""
    waiting = Job.objects.filter(kind=KIND, due_at__lte=timezone.now())
    return waiting.order_by("priority").values_list("priority", flat=True).first()
