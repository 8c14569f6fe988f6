"""Which sessions are still logged in, for sockets that outlive the request that opened them."""

from collections.abc import Collection
from contextlib import suppress

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User


def users_by_session(keys: Collection[str]) -> dict[str, User]:
    """Leaves out sessions ended by a logout, expiry, a new password or deactivation."""
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).in_bulk(keys)
    contents = {key: session.get_decoded() for key, session in sessions.items()}
    ids = {key: int(data[SESSION_KEY]) for key, data in contents.items() if SESSION_KEY in data}
    users = User.objects.filter(is_active=True).in_bulk(set(ids.values()))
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
