"""Runs in the server's shell: the neighbours' accounts, and things for the hourly clearing up."""

import json
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.models import Avatar, User
from games.models import ChatMessage, Game, ImportedGame, Move, Seat, Table
from tests.drills.neighbours import IMPORTS, LEFTOVERS, LOGINS, PICTURES
from tests.support.clients import PASSWORD
from tests.support.crowd import long_game

OLD_GUESTS = User.objects.filter(username__startswith="Guest-old")
ABANDONED = Table.objects.filter(owner__username__startswith="host-")


def users(stem, count, **fields):
    names = [f"{stem}{number}" for number in range(count)]
    return User.objects.bulk_create(User(username=n, name_key=n.lower(), **fields) for n in names)


def set_out():
    password, long_ago = make_password(PASSWORD), timezone.now() - timedelta(days=40)
    with transaction.atomic():
        users("pupil-", LOGINS + IMPORTS + PICTURES, password=password)
        for host in users("host-", LEFTOVERS):
            table = Table.objects.create(owner=host)
            Seat.objects.create(table=table, colour="black", user=host, exclusive=True)
        for guest in users("Guest-old", LEFTOVERS, kind="guest"):
            _play_on_one_screen(guest, long_ago)


def _play_on_one_screen(guest, at):
    moves, table = (
        long_game(0)[:20],
        Table.objects.create(owner=guest, one_screen=True, pace="solo"),
    )
    times = dict.fromkeys(("started_at", "turn_started_at", "ended_at"), at)
    both = {"black": guest, "white": guest, "one_screen": True}
    game = Game.objects.create(table=table, line=" ".join(moves), reason="agreed", **both, **times)
    Move.objects.bulk_create(
        Move(game=game, number=number, action=move, player=guest, played_at=at, spent_ms=0)
        for number, move in enumerate(moves, 1)
    )
    ChatMessage.objects.create(table=table, user=guest, notice="sat_black", sent_at=at)


@transaction.atomic
def age():
    long_ago = timezone.now() - timedelta(days=40)
    OLD_GUESTS.update(date_joined=long_ago)
    Seat.objects.filter(table__in=ABANDONED).update(away_since=long_ago)


def count():
    stored = {
        "imported": ImportedGame.objects.count(),
        "pictures": Avatar.objects.count(),
        "leftovers": OLD_GUESTS.count() + ABANDONED.filter(closed_at=None).count(),
    }
    print(json.dumps(stored))
