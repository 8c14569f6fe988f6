"""How the jobs for reviews, analysis and puzzle moves stand in the job queue."""

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Analysis, Job, Review

KIND = "engine"


def key_of(subject: Analysis | Review) -> str:
    return f"{'review' if isinstance(subject, Review) else 'question'}:{subject.pk}"


def jobs_for(subject: Analysis | Review) -> QuerySet[Job]:
    return Job.objects.filter(kind=KIND, key=key_of(subject))


def was_given_up(unfinished: Analysis | Review) -> bool:
    """A job that is done counts as going on: it ended after the caller read its subject."""
    return (
        not jobs_for(unfinished).exclude(state__in=[Job.State.FAILED, Job.State.CANCELLED]).exists()
    )


def count_waiting() -> int:
    return Job.objects.filter(kind=KIND, due_at__lte=timezone.now()).count()
