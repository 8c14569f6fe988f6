"""Runs in a server's own shell. Registering thousands of people one by one would take minutes."""

import json
import secrets
from datetime import timedelta

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Seat, Table


@transaction.atomic
def seed(table_count, onlookers, terms):
    names = [f"p-{secrets.token_hex(5)}" for _ in range(2 * table_count + onlookers)]
    users = User.objects.bulk_create(User(username=n, name_key=n, password="!") for n in names)
    keys = [row.pk for row in Session.objects.bulk_create(map(_session, users))]
    tables = Table.objects.bulk_create(
        Table(owner=users[2 * n], **terms) for n in range(table_count)
    )
    Seat.objects.bulk_create(
        Seat(table=table, colour=colour, user=users[2 * n + side], exclusive=True)
        for n, table in enumerate(tables)
        for side, colour in enumerate(("black", "white"))
    )
    seated = [{"id": t.id, "sessions": keys[2 * n : 2 * n + 2]} for n, t in enumerate(tables)]
    print(json.dumps({"tables": seated, "onlookers": keys[2 * table_count :]}))


def _session(user):
    data = {
        SESSION_KEY: str(user.pk),
        BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    expiry = timezone.now() + timedelta(days=1)
    return Session(secrets.token_hex(16), SessionStore().encode(data), expiry)
