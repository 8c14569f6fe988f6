"""Which sessions are still logged in, for sockets that outlive the request that opened them."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.prepared import prepared


def users_by_session(keys: Collection[str]) -> dict[str, User]:
    """Leaves out sessions ended by a logout, expiry, a new password or deactivation."""
    contents = {session.pk: session.get_decoded() for session in _unexpired(keys, timezone.now())}
    ids = {key: int(data[SESSION_KEY]) for key, data in contents.items() if SESSION_KEY in data}
    users = {user.pk: user for user in active_users(set(ids.values()))}
    return {
        key: users[user_id]
        for key, user_id in ids.items()
        if user_id in users
        and constant_time_compare(
            contents[key].get(HASH_SESSION_KEY, ""), users[user_id].get_session_auth_hash()
        )
    }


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
