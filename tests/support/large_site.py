"""The rows of a site on which many games are being played, without the sockets."""

import secrets
import uuid
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Connection, Game, Process, Seat, Table


@transaction.atomic
def add_live_games(count):
    now = timezone.now()
    # Their server never beats, and must not pass for dead.
    process = Process.objects.create(pk=uuid.uuid4().hex, seen_at=now + timedelta(hours=1))
    names = [f"p-{secrets.token_hex(8)}" for _ in range(2 * count)]
    users = User.objects.bulk_create(User(username=n, name_key=n, password="!") for n in names)
    pairs = {Table(owner=users[n]): users[n : n + 2] for n in range(0, 2 * count, 2)}
    games = [
        Game(table=table, black=black, white=white, line="h8", started_at=now, turn_started_at=now)
        for table, (black, white) in pairs.items()
    ]
    # Each names the other, which the database checks only at the commit.
    for game in games:
        game.table.game_id = game.pk
    Table.objects.bulk_create(pairs, batch_size=1000)
    Game.objects.bulk_create(games, batch_size=1000)
    seats = [
        Seat(table=table, colour=colour, user=user, exclusive=True)
        for table, pair in pairs.items()
        for colour, user in zip(("black", "white"), pair, strict=True)
    ]
    Seat.objects.bulk_create(seats, batch_size=1000)
    Connection.objects.bulk_create(
        (Connection(id=uuid.uuid4(), process=process, user=s.user, table=s.table) for s in seats),
        batch_size=1000,
    )
