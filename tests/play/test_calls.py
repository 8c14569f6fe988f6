from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Block, User
from games.models import Call
from games.play.commands import seats
from games.play.settings import ComputerSeat, TableSettings
from games.play.voice import commands as calls
from games.play.voice.queries import resume_key
from games.runtime.hub import hub
from tests.support.tables import Sitting, connect, person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


def ring(table, user=None):
    user = user or table.ann
    calls.ring(user, table.id, table.connections[user])
    return Call.objects.get().pk


def accept(table, call):
    calls.accept(table.bob, table.id, table.connections[table.bob], call)
    return call


def mute(user):
    User.objects.filter(pk=user.pk).update(muted_until=timezone.now() + timedelta(hours=1))


@pytest.fixture
def checked(monkeypatch, django_capture_on_commit_callbacks):
    """Checks a table's call, and returns the reason for which that ended it, if any."""

    def check_call(table):
        events = []
        monkeypatch.setattr(hub, "publish", lambda topic, event: events.append(event))
        with django_capture_on_commit_callbacks(execute=True):
            calls.check_call(table.id)
        reason = events[-1]["message"]["reason"]
        assert Call.objects.exists() == (reason is None)
        return reason

    return check_call


@pytest.mark.parametrize("terms", [{"one_screen": True}, {"computer": ComputerSeat()}])
def test_there_is_nobody_to_call_at_a_solo_table(terms):
    ann = person()
    table = seats.start_solo_game(ann, TableSettings(**terms))
    connection = connect(ann, table.id)
    with refused("cannot_call"):
        calls.ring(ann, table.id, connection)


def test_only_a_seated_player_calls_and_only_an_opponent_who_is_here():
    table, watcher = Sitting(), person()
    connection = connect(watcher, table.id)
    with refused("not_seated"):
        calls.ring(watcher, table.id, connection)
    table.disconnect(table.bob)
    with refused("cannot_call"):
        ring(table)


@pytest.mark.parametrize(
    ("bar", "codes"),
    [
        (lambda t: Block.objects.create(blocker=t.bob, blocked=t.ann), ("blocked", "blocked")),
        (lambda t: mute(t.ann), ("muted", "cannot_call")),
    ],
)
def test_a_block_or_a_mute_ends_a_call_and_bars_the_next(checked, bar, codes):
    table = Sitting()
    accept(table, ring(table))
    bar(table)
    assert checked(table) == "not_allowed"
    for user, code in zip((table.ann, table.bob), codes, strict=True):
        with refused(code):
            ring(table, user)


def test_ringing_times_out(checked, wait):
    table = Sitting()
    call = ring(table)
    wait(29)
    assert checked(table) is None
    wait(1)
    with refused("call_gone"):
        accept(table, call)
    assert checked(table) == "unanswered"


def test_only_unanswered_calls_are_rationed(wait):
    table = Sitting()
    for _ in range(4):
        calls.hang_up(table.bob, table.id, accept(table, ring(table)))
    for _ in range(3):
        calls.hang_up(table.bob, table.id, ring(table))
    with refused("offer_too_soon"):
        ring(table)
    wait(120)
    ring(table)
    with refused("call_open"):
        ring(table, table.bob)


def test_a_lost_connection_may_resume_for_a_while(checked, wait):
    table = Sitting()
    call = accept(table, ring(table))
    table.disconnect(table.bob)
    assert checked(table) is None
    wait(19)
    table.reconnect(table.bob)
    back = (table.bob, table.id, table.connections[table.bob], call)
    with refused("call_gone"):
        calls.resume(*back, resume_key(call, table.ann.pk))
    calls.resume(*back, resume_key(call, table.bob.pk))
    wait(60)
    table.disconnect(table.bob)
    assert checked(table) is None
    wait(20)
    assert checked(table) == "gone"


def test_a_crashed_tab_does_not_keep_the_line_busy():
    table = Sitting()
    first = accept(table, ring(table))
    table.disconnect(table.ann)
    table.reconnect(table.ann)
    assert ring(table) > first


def test_leaving_the_seat_ends_the_call(checked):
    table = Sitting()
    accept(table, ring(table))
    seats.leave(table.bob, table.id)
    assert checked(table) == "left"
