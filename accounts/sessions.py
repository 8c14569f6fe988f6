"""Sessions and their users: for a page, and for sockets that outlive the opening request."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.prepared import prepared

# Each socket's session is checked every few seconds, and its signatures need working out only once.
_REMEMBERED = 10_000


class SessionStore(db.SessionStore):
    """The class's name is part of what signs a session, so it must stay the same as Django's."""

    def _get_session_from_db(self) -> Session | None:
        for found in _unexpired([self.session_key or ""], timezone.now()):
            return found
        self._session_key = None
        return None


def user_of_session(request: HttpRequest) -> User | AnonymousUser:
    """As Django's `get_user`, which is slower, and is left to deal with any session in doubt."""
    session = request.session
    if SESSION_KEY in session:
        for user in active_users([int(session[SESSION_KEY])]):
            if _has_current_password(session, user):
                return user
    return get_user(request)


def users_by_session(keys: Collection[str]) -> dict[str, User]:
    """Leaves out sessions ended by a logout, expiry, a new password or deactivation."""
    stored, secret = _unexpired(keys, timezone.now()), settings.SECRET_KEY
    contents = {session.pk: _decoded(session.session_data, secret) for session in stored}
    ids = {key: int(data[SESSION_KEY]) for key, data in contents.items() if SESSION_KEY in data}
    users = {user.pk: user for user in active_users(set(ids.values()))}
    return {
        key: users[user_id]
        for key, user_id in ids.items()
        if user_id in users and _has_current_password(contents[key], users[user_id])
    }


def _has_current_password(session: SessionBase | dict[str, Any], user: User) -> bool:
    current = _hash_of(user.password, settings.SECRET_KEY)
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), current)


@lru_cache(maxsize=_REMEMBERED)
def _decoded(signed: str, secret: str) -> dict[str, Any]:
    return SessionStore().decode(signed)


@lru_cache(maxsize=_REMEMBERED)
def _hash_of(password: str, secret: str) -> str:
    return User(password=password).get_session_auth_hash()


def session_keys_of(user: User) -> list[str]:
    """Reads every session, since a session's user is inside its signed data."""
    # Sessions signed with an earlier secret key are skipped, where get_decoded() would log each.
    store, keys = SessionStore(), []
    for key, data in Session.objects.values_list("session_key", "session_data").iterator():
        with suppress(signing.BadSignature):
            if signing.loads(data, salt=store.key_salt).get(SESSION_KEY) == str(user.pk):
                keys.append(key)
    return keys


@prepared
def active_users(ids: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(is_active=True, pk__in=ids)


@prepared
def _unexpired(keys: Collection[str], now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__gt=now, pk__in=keys)
