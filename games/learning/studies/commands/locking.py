"""The frame of every command on a study."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.learning.studies import access, queries
from games.models import Study
from games.play.commands.seats import require_active
from games.runtime.hub import publish_on_commit
from games.runtime.refusals import RefusedError

_CHANGES = Limit("studies", attempts=600, seconds=60)


def study_topic(study_id: str) -> str:
    return f"study:{study_id}"


def locked(study_id: str) -> Study | None:
    """A study is locked before any user, job or limit."""
    return Study.objects.select_for_update(no_key=True).filter(pk=study_id).first()


@contextmanager
def lock_study(study_id: str, user: User, least: access.Role) -> Iterator[Study]:
    """Afterwards it saves the study, and tells its open pages."""
    with transaction.atomic():
        study, _ = access.require(locked(study_id), user, least)
        require_active(user)
        if wait := _CHANGES.spend(user.pk):
            raise RefusedError("rate_limited", seconds=wait)
        yield study
        publish(study)


def note_change(study: Study) -> None:
    """Open pages then read their chapter again. A presenter's step is no change."""
    study.version += 1
    study.changed_at = timezone.now()


def publish(study: Study, deleted: bool = False) -> None:
    study.save()
    readers = None
    if deleted or study.visibility == Study.Visibility.PRIVATE:
        readers = [] if deleted else [study.owner_id, *study.members.values_list("user", flat=True)]
    publish_on_commit(
        study_topic(study.id),
        {"kind": "study", "message": queries.message(study), "readers": readers},
    )
