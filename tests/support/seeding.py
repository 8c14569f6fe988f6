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
from games.models import Game, Seat, Subscription, Table
from games.play.commands import quitting, seats
from games.play.commands.paired_games import LockedPlayers
from tests.support.slow import slow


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


def seed_slow(games, players):
    """Games that wait for their first move, between people who have all asked for warnings."""
    names = [f"s-{secrets.token_hex(5)}" for _ in range(players)]
    users = User.objects.bulk_create(
        User(username=n, name_key=n, password="!", email=f"{n}@example.com") for n in names
    )
    Subscription.objects.bulk_create(
        Subscription(user=user, warnings=True, confirmed_address=user.email) for user in users
    )
    for step in range(1, games // players + 1):
        pairs = list(zip(users, users[step:] + users[:step], strict=True))
        for first in range(0, players, 500):
            with transaction.atomic():
                LockedPlayers({}).begin_games(Table(**slow().terms()), pairs[first : first + 500])


def end_live_games():
    for game in list(Game.objects.filter(pace="live", ended_at=None)):
        quitting.resign(game.black, game.table_id)
        for user in (game.black, game.white):
            seats.leave(user, game.table_id)


def _session(user):
    data = {
        SESSION_KEY: str(user.pk),
        BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    expiry = timezone.now() + timedelta(days=1)
    return Session(secrets.token_hex(16), SessionStore().encode(data), expiry)
