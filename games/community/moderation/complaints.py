"""What one person can do about another: block them, or report them to the staff."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, Report, User
from accounts.throttle import Limit
from games.community.deactivation import messages_removed
from games.community.following.commands import end_follows_between
from games.learning.studies.commands.sharing import stop_sharing_between
from games.models import Challenge, Notification
from games.notifications import commands as notifications
from games.play.chat.queries import reportable_message
from games.play.commands.players import back_out_of, lock_players
from games.runtime.hub import publish_on_commit, user_topic
from games.runtime.refusals import RefusedError

THANKS = _("Thank you. A moderator will read your report.")

_FROM_A_PERSON = (Notification.Kind.MESSAGE, Notification.Kind.DECLINED)
_REPORTS = Limit("reports", attempts=10, seconds=3600)
# Guests cost nothing to make, so each one's own allowance would be no limit.
_REPORTS_BY_GUESTS = Limit("guest-reports", attempts=100, seconds=3600)


@transaction.atomic
def block(user: User, other: User) -> None:
    """A game between the two goes on, or a block would be a way out of losing it."""
    _require_another_person(user, other)
    lock_players(user, other)
    Block.objects.get_or_create(blocker=user, blocked=other)
    end_follows_between(user, other)
    transaction.on_commit(lambda: stop_sharing_between(user, other))
    pair = [user, other]
    back_out_of(Challenge.objects.filter(sender__in=pair, recipient__in=pair), user)
    news = Notification.objects.filter(user__in=pair, about__in=pair, kind__in=_FROM_A_PERSON)
    notifications.delete(notifications.unless_locked(news))
    for reader, writer in (pair, pair[::-1]):
        publish_on_commit(user_topic(reader.pk), messages_removed(username=writer.username))


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


def report_message(
    user: User, table_id: str | None, message_id: int, reason: str, comment: str
) -> None:
    message = reportable_message(user, table_id, message_id)
    if message is None or message.user is None:
        raise RefusedError("line_gone")
    report(user, message.user, reason, comment, message.text, table_id or "")


@transaction.atomic
def report(
    user: User, subject: User, reason: str, comment: str, quoted: str = "", table_id: str = ""
) -> None:
    """The same report sent twice is kept once."""
    _require_another_person(user, subject)
    lock_players(user, subject)
    if _REPORTS.spend(user.pk) or (user.is_guest and _REPORTS_BY_GUESTS.spend("all")):
        raise RefusedError("too_many_reports")
    said = {"reason": reason, "comment": comment, "line": quoted, "table_id": table_id}
    if not subject.reports.filter(reporter=user, status=Report.Status.OPEN, **said).exists():
        subject.reports.create(reporter=user, **said)


def _require_another_person(user: User, other: User) -> None:
    if other == user or other.is_computer or other.deleted_at:
        raise RefusedError("not_another_person")
