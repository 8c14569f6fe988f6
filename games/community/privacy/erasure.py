"""Deleting an account. Its row stays under a neutral name, because opponents' games point to it."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from accounts.lookalikes import skeleton
from accounts.models import Avatar, Block, Follow, Pupil, Report, Token, User
from accounts.names import DELETED_PREFIX, name_key
from accounts.sessions import session_keys_of
from games import models
from games.community.deactivation import shutting_out
from games.play.slow.commands import leave_one_table
from games.runtime.jobs import queue
from games.tournaments.commands import entries

_ROWS_AT_A_TIME = 50

Relations = list[tuple[type[Model], str]]

ERASED: Relations = [
    (Avatar, "user"),
    (Token, "user"),
    (Pupil, "user"),
    (Pupil, "teacher"),
    (Block, "blocker"),
    (Block, "blocked"),
    (Follow, "follower"),
    (Follow, "followed"),
    (Report, "subject"),
    (User.groups.through, "user"),
    (User.user_permissions.through, "user"),
    # Jobs before imported games, or a running import would add more.
    (models.Job, "owner"),
    (models.ImportedGame, "owner"),
    (models.ImportedMove, "owner"),
    # The rating before the attempts that it is counted from.
    (models.Solver, "user"),
    (models.Attempt, "user"),
    (models.SolvedDay, "user"),
    (models.Run, "user"),
    (models.SolvedExercise, "user"),
    (models.Analysis, "user"),
    (models.Call, "caller"),
    (models.Call, "callee"),
    # Their chapters are then nobody's, and the worker clears them.
    (models.Study, "owner"),
    (models.StudyMember, "user"),
    (models.ChapterAttempt, "user"),
    (models.Plan, "user"),
    (models.Vacation, "user"),
    (models.Notification, "user"),
    (models.Subscription, "user"),
]
"""Rows that are simply deleted."""

ERASED_WITH_CARE: Relations = [
    (Report, "reporter"),
    (User, "merging_into"),
    (models.Study, "presenter"),
    (models.ChatMessage, "user"),
    (models.Seat, "user"),
    (models.Seek, "user"),
    (models.Challenge, "sender"),
    (models.Challenge, "recipient"),
    (models.Connection, "user"),
]
"""Rows that `delete_account` deals with one way each, or that go as the sockets close."""

KEPT: Relations = [
    (models.Table, "owner"),
    (models.Game, "black"),
    (models.Game, "white"),
    (models.Move, "player"),
    (models.Offer, "by"),
    (models.Score, "user"),
    (models.Streak, "user"),
    (models.Rating, "user"),
    (models.Rivalry, "user"),
    (models.Rivalry, "opponent"),
    (models.Tournament, "organiser"),
    (models.Tournament, "co_organiser"),
    (models.Entrant, "user"),
    (models.Pairing, "opener"),
    (models.Pairing, "second"),
    (models.Announcement, "by"),
    (models.Announcement, "about"),
    (models.Notification, "about"),
    (LogEntry, "user"),
]
"""Games, tournaments, what was counted from them, and the record of what staff did."""


def delete_account(user: User) -> None:
    """One short transaction makes the account nobody's. Its rows then go a few at a time."""
    neutral = f"{DELETED_PREFIX}{secrets.token_hex(4)}"
    sessions = session_keys_of(user)
    queue.delete_all_of(user)
    with shutting_out(user):
        now = timezone.now()
        User.objects.filter(pk=user.pk).update(
            username=neutral,
            name_key=name_key(neutral),
            skeleton=skeleton(neutral),
            password=make_password(None),
            email="",
            gender="",
            avatar_version=F("avatar_version") + 1,
            is_staff=False,
            is_teacher=False,
            is_superuser=False,
            muted_until=None,
            ban_reason="",
            last_login=None,
            date_joined=now,
            deleted_at=now,
        )
        Avatar.objects.filter(user=user).delete()
        models.Subscription.objects.filter(user=user).delete()
        Session.objects.filter(pk__in=sessions).delete()
    erase_pending(user)


def erase_pending(user: User) -> None:
    """What an outage or a crash leaves of this is finished by the worker."""
    with suppress(OperationalError):
        while erase_some(user.pk):
            pass


def pending_ids() -> list[int]:
    return list(User.objects.filter(erasure_pending=True).values_list("pk", flat=True))


def erase_some(user_id: int) -> bool:
    """End one slow game, or erase a few messages or, after a deletion, rows. False when done."""
    pending = User.objects.filter(pk=user_id, erasure_pending=True)
    user = pending.first()
    if user is None:
        return False
    if leave_one_table(user):
        return True
    for rows, replacement in _remains(user):
        if keys := list(rows.values_list("pk", flat=True)[:_ROWS_AT_A_TIME]):
            piece = rows.model._default_manager.filter(pk__in=keys)
            if replacement:
                piece.update(**replacement)
            else:
                piece.only("pk").delete()
            return True
    entries.withdraw_from_all(user)
    # A banned person may have deleted their account meanwhile, which leaves more to do.
    return not pending.filter(deleted_at=user.deleted_at).update(erasure_pending=False)


def _remains(user: User) -> Iterator[tuple[QuerySet[Any], dict[str, Any] | None]]:
    """Rows to be deleted, or to be given these values. Nobody else's words are ever edited."""
    yield models.ChatMessage.objects.filter(user=user, notice=""), None
    if user.deleted_at is None:
        return
    yield User.objects.filter(merging_into=user), {"merging_into": None}
    yield models.Study.objects.filter(presenter=user), {"presenter": None}
    # These quote the names of their studies.
    yield models.Notification.objects.filter(about=user, kind=models.Notification.Kind.STUDY), None
    for model, field in ERASED:
        yield model._default_manager.filter(**{field: user}), None
    yield Report.objects.filter(reporter=user), {"reporter": None, "comment": ""}
    about_them = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    )
    yield about_them.exclude(object_repr=user.username), {"object_repr": user.username}
