"""Drives the commands directly, for tests that need to move the clock."""

import uuid
from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games import models
from games.history.profiles.queries import player_stats
from games.models.labels import OfferKind
from games.play.commands import deadlines, moves, offers, presence, seats
from games.play.commands.tables import create_table
from games.play.locked_table import lock_table
from games.play.queries import messages
from games.play.settings import TableSettings
from games.rules import Colour
from games.rules.actions import parse_action
from games.runtime.hub import PROCESS_ID
from games.runtime.refusals import RefusedError
from tests.support.clients import unique_name

BLACK_WINS = "h8 a1 h9 a2 h10 a3 h11 a4 h12"


def person(name=None):
    return User.objects.create_user(name or unique_name())


def tally(user):
    stats = player_stats(user)
    return stats["wins"], stats["draws"], stats["losses"]


def play(*turn):
    (refusal,) = moves.play_all([moves.Play(*turn)])
    if refusal:
        raise refusal


def connect(user, table_id):
    models.Process.objects.get_or_create(pk=PROCESS_ID, defaults={"seen_at": timezone.now()})
    connection_id = uuid.uuid4()
    if table_id is None:
        presence.enter_lobby(connection_id, user)
    else:
        presence.enter(connection_id, user, table_id)
    return connection_id


def everything_stored():
    """In plain SQL, because the ORM would take most of the time of the tests that compare it."""
    stored = {}
    with connection.cursor() as cursor:
        for name in models.__all__:
            meta = getattr(models, name)._meta
            cursor.execute(f"SELECT * FROM {meta.db_table} ORDER BY {meta.pk.column}")
            stored[name] = cursor.fetchall()
    return stored


@contextmanager
def refused(code):
    """The block is refused with this code, and changes nothing."""
    before = everything_stored()
    with pytest.raises(RefusedError) as refusal:
        yield refusal
    assert refusal.value.code == code
    assert "{" not in refusal.value.message
    assert everything_stored() == before


class Sitting:
    """Ann as black and Bob as white, connected and seated."""

    def __init__(self, start=True, ann=None, bob=None, **settings):
        self.ann, self.bob = ann or person(), bob or person()
        self.id = create_table(self.ann, TableSettings(**settings)).id
        self.connections = {user: connect(user, self.id) for user in (self.ann, self.bob)}
        seats.sit(self.ann, self.id, Colour.BLACK)
        seats.sit(self.bob, self.id, Colour.WHITE)
        if start:
            self.start()

    @property
    def table(self):
        return models.Table.objects.get(pk=self.id)

    @property
    def game(self):
        return self.table.game

    @property
    def shown(self):
        with lock_table(self.id) as locked:
            return messages.game_message(locked, locked.game)

    @property
    def result(self):
        """The winner and the reason, once the worker has had its look."""
        deadlines.enforce_deadline(self.id)
        game = self.game
        return None if game.is_live else (game.winner or None, game.reason)

    def start(self):
        seats.ready(self.ann, self.id)
        seats.ready(self.bob, self.id)

    def play(self, points, lag_ms=0):
        for point in points.split() if isinstance(points, str) else points:
            game = self.game
            play(game.player(game.to_act), self.id, parse_action(point), game.turn_id, lag_ms)
        return self

    def offer(self, user, kind):
        offers.offer(user, self.id, OfferKind(kind))
        return models.Offer.objects.latest("id").pk

    def agree(self, asker, kind):
        other = self.bob if asker == self.ann else self.ann
        offers.answer(other, self.id, self.offer(asker, kind), accept=True)

    def disconnect(self, user):
        presence.depart(self.connections[user])

    def reconnect(self, user):
        self.connections[user] = connect(user, self.id)
