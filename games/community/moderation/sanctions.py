"""What the staff can do to a person."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Report, User
from games.community.deactivation import messages_removed, shutting_out
from games.community.privacy import erasure
from games.models import ChatMessage
from games.play.chat.queries import said_at, topic_of
from games.runtime.hub import publish_on_commit


def mute(user: User, duration: timedelta) -> bool:
    """Returns False, and changes nothing, if they are already muted for longer."""
    end = timezone.now() + duration
    return bool(
        User.objects.filter(pk=user.pk).exclude(muted_until__gt=end).update(muted_until=end)
    )


def unmute(user: User) -> None:
    User.objects.filter(pk=user.pk).update(muted_until=None)


def ban(user: User, reason: str) -> None:
    with shutting_out(user):
        User.objects.filter(pk=user.pk).update(ban_reason=reason)
    erasure.erase_pending(user)


def lift_ban(user: User) -> None:
    banned = User.objects.filter(pk=user.pk, deleted_at=None).exclude(ban_reason="")
    banned.update(is_active=True, ban_reason="", erasure_pending=False)


@transaction.atomic
def remove_message(message: ChatMessage) -> None:
    ChatMessage.objects.filter(pk=message.pk).delete()
    publish_on_commit(topic_of(message), messages_removed([message.pk]))


def reported_messages(report: Report) -> list[ChatMessage]:
    """The message, and any copies of it that its writer put in the same chat."""
    theirs = ChatMessage.objects.filter(user=report.subject_id, notice="")
    return list(theirs.filter(said_at(report.table_id), text=report.line))
