"""Slow games, driven by their commands."""

from datetime import timedelta

from django.utils import timezone

from games.lobby.commands import challenges
from games.models import Challenge, Table
from games.notifications.queries import inbox_of
from games.notifications.words import sentence
from games.play.settings import TableSettings
from games.play.slow import commands, plans
from games.play.slow.queries import tables_to_warn
from games.rules import Colour
from games.rules.clock import DaysAMove
from tests.support.tables import Sitting, person

HOUR, DAY = 3600, 24 * 3600


def slow(days=3, **settings):
    return TableSettings(clock=DaysAMove(days), **settings)


def challenge(sender, recipient, days=3, **settings):
    challenges.challenge(sender, recipient.username, Colour.BLACK, slow(days, **settings))
    return Challenge.objects.get(sender=sender, recipient=recipient, pace="slow").id


class SlowGame(Sitting):
    """Ann as black and Bob as white, begun by a challenge. Neither has a socket."""

    def __init__(self, ann=None, bob=None, days=3, **settings):
        self.ann, self.bob, self.connections = ann or person(), bob or person(), {}
        before = set(self.ann.seats.values_list("table", flat=True))
        challenges.answer_challenge(self.bob, challenge(self.ann, self.bob, days, **settings), True)
        self.id = Table.objects.exclude(pk__in=before).get(seats__user=self.ann).id

    @property
    def days_left(self):
        due = self.game.turn_started_at + timedelta(days=self.game.clock_days)
        return (due - timezone.now()) / timedelta(days=1)

    def prepare(self, user, line):
        return plans.add_line(user, self.id, self.game.turn_id, line.split()).lines


def warn_whoever_is_due():
    for table_id in tables_to_warn():
        commands.warn(table_id)


def kinds(user):
    return sorted(user.notifications.values_list("kind", flat=True))


def inbox(user):
    return [sentence(row) for row in inbox_of(user)]


def begin_by_socket(black, white, days=3):
    """For two Visitors of a running server. Returns the table."""
    table = black.make_table(clock={"days": days})
    for visitor, seat in ((black, "black"), (white, "white")):
        socket = visitor.join(table)
        socket.send("sit", seat=seat, ref="1")
        socket.expect("ack")
        socket.close()
    return table
