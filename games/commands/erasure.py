"""Deleting an account. Its row stays under a neutral name, because opponents' games point to it."""

import re
import secrets
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models import F, Model, Q, QuerySet
from django.utils import timezone

from accounts.models import Avatar, Block, Report, Token, User
from accounts.names import DELETED_PREFIX, name_key
from accounts.sessions import session_keys_of
from games import models
from games.commands.moderation import shutting_out
from games.queries.history import played_by

Relations = list[tuple[type[Model], str]]

ERASED: Relations = [
    (Avatar, "user"),
    (Token, "user"),
    (Block, "blocker"),
    (Block, "blocked"),
    (Report, "subject"),
    (User.groups.through, "user"),
    (User.user_permissions.through, "user"),
    (models.ImportedGame, "owner"),
    (models.Attempt, "user"),
    (models.Analysis, "user"),
    (models.Call, "caller"),
    (models.Call, "callee"),
]
"""Rows that are simply deleted."""

ERASED_WITH_CARE: Relations = [
    (Report, "reporter"),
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
    (LogEntry, "user"),
]
"""Games, what was counted from them, and the record of what staff did."""


def delete_account(user: User) -> None:
    neutral = f"{DELETED_PREFIX}{secrets.token_hex(4)}"
    # These two read much, so they come before the locks that moves wait for.
    sessions = session_keys_of(user)
    renamed = _mentions(user, neutral)
    with shutting_out(user):
        for row, fields in renamed:
            row.update(**fields)
        for model, field in ERASED:
            model._default_manager.filter(**{field: user}).delete()
        models.ChatMessage.objects.filter(user=user, notice="").delete()
        Report.objects.filter(reporter=user).update(reporter=None, comment="")
        Session.objects.filter(pk__in=sessions).delete()
        about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
        about_users.filter(object_id=str(user.pk)).delete()
        now = timezone.now()
        User.objects.filter(pk=user.pk).update(
            username=neutral,
            name_key=name_key(neutral),
            password=make_password(None),
            email="",
            gender="",
            avatar_version=F("avatar_version") + 1,
            is_staff=False,
            is_superuser=False,
            muted_until=None,
            ban_reason="",
            last_login=None,
            date_joined=now,
            deleted_at=now,
        )


def _mentions(user: User, neutral: str) -> list[tuple[QuerySet[Any], dict[str, str]]]:
    """Other people's rows that name this person, each with its rewritten fields.

    A name may also be a common word or a master's name, so this looks only where it can mean them.
    """
    name, since = user.username, user.date_joined
    visited = models.ChatMessage.objects.filter(user=user, table__isnull=False).values("table")
    chat = models.ChatMessage.objects.filter(Q(table=None) | Q(table__in=visited))
    named = models.ImportedGame.objects.filter(Q(black=name) | Q(white=name))
    played = {" ".join(g.moves) for g in models.Game.objects.filter(played_by(user)).only("line")}
    copies = [key for key, line in named.values_list("pk", "line") if line in played]
    places: list[tuple[QuerySet[Any], list[str]]] = [
        (chat.filter(notice="", sent_at__gte=since), ["text"]),
        (Report.objects.filter(created_at__gte=since), ["line", "comment"]),
        (LogEntry.objects.filter(action_time__gte=since), ["object_repr", "change_message"]),
        (models.ImportedGame.objects.filter(pk__in=copies), ["black", "white"]),
    ]
    # Not \b: Chinese puts no spaces around a name.
    word = re.compile(rf"(?<![a-z0-9_-]){re.escape(name)}(?![a-z0-9_-])", re.IGNORECASE)
    return [
        (
            rows.model._default_manager.filter(pk=key),
            {field: _fitted(rows, field, word.sub(neutral, text))},
        )
        for rows, fields in places
        for field in fields
        for key, text in rows.filter(**{f"{field}__icontains": name}).values_list("pk", field)
    ]


def _fitted(rows: QuerySet[Any], field: str, text: str) -> str:
    return text[: rows.model._meta.get_field(field).max_length]
