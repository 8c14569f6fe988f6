"""Writes to inboxes, inside the transaction of whatever caused it.

The caller holds the lock of the subject: its table, its tournament, its job or its two players.
"""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Job, Notification
from games.notifications.queries import CLEARED_BY_SIGHT, INBOX_PATH
from games.runtime.hub import publish_on_commit, user_topic


def post(new: Notification) -> None:
    """It merges with one of the same kind and subject, and that is unread again."""
    same = Notification.objects.filter(user=new.user_id, kind=new.kind, subject=new.subject)
    news = {"value": new.value, "about": new.about_id, "read": False, "mailed": False}
    if same.update(**news, count=F("count") + 1, at=timezone.now()):
        _tell([new.user_id])
    else:
        add([new])


def tell_of_import(job: Job, page: str, failed: bool) -> None:
    """`page` names the route that shows the job's report."""
    assert job.owner is not None
    path, value = reverse(page, args=[job.pk]), "failed" if failed else ""
    kind = Notification.Kind.IMPORT
    post(Notification(user=job.owner, kind=kind, subject=job.pk, path=path, value=value))


def add(notifications: Sequence[Notification]) -> None:
    """For a subject that has none of their kind."""
    for notification in notifications:
        notification.at = timezone.now()
    Notification.objects.bulk_create(notifications)
    _tell(notification.user_id for notification in notifications)


def replace(subject: str, kinds: Collection[str], wanted: Iterable[Notification]) -> None:
    """Leave the subject with just these, of those kinds. One that it has already stays as it is."""
    missing = {(n.user_id, n.kind, n.value, n.about_id): n for n in wanted}
    stored = Notification.objects.filter(subject=subject, kind__in=kinds)
    outdated = [
        n.pk for n in stored if not missing.pop((n.user_id, n.kind, n.value, n.about_id), None)
    ]
    delete(Notification.objects.filter(pk__in=outdated))
    add(list(missing.values()))


def clear(subject: str, kind: str | None = None, user: User | None = None) -> None:
    rows = Notification.objects.filter(subject=subject)
    delete(rows.filter(Q(kind=kind) if kind else Q(), Q(user=user) if user else Q()))


def delete(rows: QuerySet[Notification]) -> None:
    if readers := set(rows.values_list("user", flat=True)):
        rows.delete()
        _tell(readers)


@transaction.atomic
def seen(user: User, path: str) -> None:
    """They have this page before their eyes. What still asks them to act stays, as read."""
    here = Q(path=path, kind__in=CLEARED_BY_SIGHT)
    unread = Q(read=False) if path == INBOX_PATH else Q(read=False, path=path)
    rows = unless_locked(user.notifications.filter(here | unread))
    delete(rows.filter(here))
    if rows.update(read=True):
        _tell([user.pk])


def unless_locked(rows: QuerySet[Notification]) -> QuerySet[Notification]:
    """Locks them, for a caller who does not hold their subjects, and so must not wait for them."""
    keys = rows.select_for_update(skip_locked=True).values_list("pk", flat=True)
    return Notification.objects.filter(pk__in=list(keys))


def _tell(user_ids: Iterable[int]) -> None:
    for user_id in set(user_ids):
        publish_on_commit(user_topic(user_id), {"kind": "inbox"})
