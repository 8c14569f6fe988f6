"""Warnings and digests.

One transaction marks the notifications as mailed and queues the job, so a restart or a second
server repeats nothing. The text is written when it is sent, and leaves out what is over by then.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.utils import DNS_NAME
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.site.models import current
from games.models import Game, Notification, Subscription
from games.notifications.commands import unless_locked
from games.notifications.mail import subscriptions
from games.notifications.queries import inbox_of
from games.notifications.words import sentence, time_until
from games.runtime.jobs import mail, queue
from games.runtime.pieces import Piece

MAIL_TOPIC = "mail"

Kind = Notification.Kind
# The field of `Subscription` that asks for each, and the least time between two.
_PAUSES = {"warnings": timedelta(hours=1), "digest": timedelta(days=1)}
# Someone who is at the site will see it there first.
_UNREAD_BEFORE_DIGEST = timedelta(hours=1)
_MOST_LISTED = 50


class _Entry(NamedTuple):
    sentence: str
    time_left: str
    link: str


def plan() -> list[Piece]:
    if not settings.EMAIL_HOST:
        return []
    return [
        partial(_queue, what, user_id)
        for what in _PAUSES
        for user_id in _due(what).values_list("pk", flat=True)
    ]


def _due(what: str) -> QuerySet[Subscription]:
    too_soon = Q((f"{what}_sent_at__gt", timezone.now() - _PAUSES[what]))
    news = Exists(_news(what).filter(user=OuterRef("pk")))
    return subscriptions.confirmed().filter(news, ~too_soon, Q((what, True)))


def _news(what: str) -> QuerySet[Notification]:
    unmailed = Notification.objects.filter(mailed=False)
    if what == "warnings":
        return unmailed.filter(kind=Kind.LOW_TIME)
    return unmailed.filter(_in_a_digest(), at__lt=timezone.now() - _UNREAD_BEFORE_DIGEST)


def _in_a_digest() -> Q:
    return Q(kind=Kind.YOUR_MOVE) | Q(read=False) & ~Q(kind=Kind.LOW_TIME)


@transaction.atomic
def _queue(what: str, user_id: int) -> None:
    user = User.objects.select_for_update(no_key=True).filter(pk=user_id).first()
    if user and _due(what).filter(pk=user_id).update(**{f"{what}_sent_at": timezone.now()}):
        unless_locked(_news(what).filter(user=user)).update(mailed=True)
        queue.add(JOB, user, {"what": what})


def _send(lease: queue.Lease) -> queue.Result:
    what, job = lease.job.arguments["what"], lease.job
    wanted = subscriptions.confirmed().filter(Q((what, True)), user=job.owner_id)
    if subscription := wanted.select_related("user").first():
        listed = Q(kind=Kind.LOW_TIME) if what == "warnings" else _in_a_digest()
        if rows := list(inbox_of(subscription.user).filter(listed)):
            with translation.override(subscription.language):
                message = _message(subscription, what, rows)
            # The same at every attempt, so that a mailbox can drop a copy.
            message.extra_headers["Message-ID"] = f"<{job.pk}@{DNS_NAME}>"
            mail.deliver(lease, mail.letter_of(message))
    return {}


def _message(subscription: Subscription, what: str, rows: list[Notification]) -> EmailMessage:
    link = subscriptions.unsubscribe_link(subscription)
    context = {
        "user": subscription.user,
        "entries": _entries(subscription.site, rows)[:_MOST_LISTED],
        "site": subscription.site,
        "unsubscribe": link,
    }
    subject = (
        _("{site}: your time is running out")
        if what == "warnings"
        else _("{site}: your games are waiting")
    )
    return EmailMessage(
        subject.format(site=current().shown_name),
        render_to_string("notifications/reminder.txt", context),
        to=[subscription.confirmed_address],
        headers={
            "List-Unsubscribe": f"<{link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )


def _entries(site: str, rows: Sequence[Notification]) -> list[_Entry]:
    """The most urgent first. Time is given as what is left, which needs no time zone."""
    tables = [row.subject for row in rows if row.kind in (Kind.YOUR_MOVE, Kind.LOW_TIME)]
    timed = Game.objects.filter(table__in=tables, deadline__isnull=False)
    deadlines: dict[str, datetime] = {g.table_id: g.deadline for g in timed if g.deadline}
    urgent = sorted((r for r in rows if r.subject in deadlines), key=lambda r: deadlines[r.subject])
    return [
        *(_Entry(sentence(r), time_until(deadlines[r.subject]), site + r.path) for r in urgent),
        *(_Entry(sentence(r), "", site + r.path) for r in rows if r.subject not in deadlines),
    ]


JOB = queue.Kind(
    "reminder", _send, at_once=2, retry_seconds=(2, 5, 15, 60, 300, 900, 1800, 3600, 3600, 3600)
)
