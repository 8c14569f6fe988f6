"""Time that the server keeps a player waiting is charged to nobody."""

import asyncio
import contextlib
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Connection, Process, Pulse
from games.play.commands import offers, quitting
from games.play.commands.moves import Play, play_all
from games.rules import Point
from games.rules.clock import TimeControl
from games.runtime import arrivals
from tests.support.tables import Sitting, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


@pytest.fixture
def table():
    return Sitting(rated=True, clock=TimeControl(600, 0, 2)).play("h8 h9")


@contextlib.contextmanager
def held_up(table):
    """A request arrives, and waits for as long as the block runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(arrivals._waiting, table.id, [timezone.now()])
        token = arrivals.request_arrived_at.set(timezone.now())
        yield timezone.now()
        arrivals.request_arrived_at.reset(token)


def move(table, received_at):
    (refusal,) = play_all(
        [Play(table.ann, table.id, Point(0, 0), table.game.turn_id, 0, received_at)]
    )
    return refusal and refusal.code


def test_a_move_that_beat_its_deadline_is_played_however_long_it_waits(table, wait):
    wait(1.5)
    with held_up(table) as arrived_at:
        wait(1.5)
        assert table.result is None
        assert move(table, arrived_at) is None
    assert table.shown["clocks"] == {"black": 598.5, "white": 600, "running": "white", "move": 2}


def test_a_late_request_holds_up_no_flag(table, wait):
    wait(2.4)
    with held_up(table) as arrived_at:
        assert move(table, arrived_at) == "game_over"
        assert table.result == ("white", "timeout")


def test_a_draw_accepted_in_time_stands(table, wait):
    offer = table.offer(table.bob, "draw")
    with held_up(table):
        wait(5)
        offers.answer(table.ann, table.id, offer, accept=True)
    assert table.result == (None, "agreed")


def test_a_turn_begins_when_it_is_sent(table, wait):
    wait(1.5)
    sent = arrivals.note_turn_sent(table.id, table.game.turn_id)
    wait(1.5)
    assert move(table, None) is None
    assert (table.game.black_ms, sent.turn_id) == (598_500, table.game.turn_id - 1)


def test_a_turn_sent_late_has_its_flag_put_back_once(table, wait):
    wait(1.5)
    sent = arrivals.note_turn_sent(table.id, table.game.turn_id)
    wait(2)
    assert arrivals.note_turn_sent(table.id, table.game.turn_id) is sent
    assert table.result is None
    assert table.game.deadline == sent.at + timedelta(seconds=2.3)
    wait(0.3)
    assert table.result == ("white", "timeout")


def test_someone_waiting_to_be_let_back_in_is_neither_claimed_nor_charged(wait):
    table = Sitting(clock=TimeControl(600)).play("h8 h9")
    table.disconnect(table.ann)
    wait(44)
    with held_up(table):
        wait(10)
        with refused("cannot_claim"):
            quitting.claim(table.bob, table.id, win=True)
        table.reconnect(table.ann)
    assert table.shown["clocks"]["black"] == 556


def test_a_flag_waits_for_the_server_that_may_hold_the_move(table, wait):
    began = timezone.now()
    wait(5)
    other = Process.objects.create(pk="other", seen_at=timezone.now(), judged_until=began)
    Pulse.objects.create(at=timezone.now())
    Connection.objects.filter(user=table.ann).update(process=other)
    assert table.result is None
    Process.objects.update(judged_until=timezone.now())
    assert table.result == ("white", "timeout")


def test_what_is_read_after_a_stall_of_the_loop_counts_from_its_beginning(wait):
    async def stall():
        watching, began = asyncio.create_task(arrivals.watch_the_loop()), timezone.now()
        for _ in range(10):
            await asyncio.sleep(0)
        wait(2)
        found = arrivals.arrival_time() - began, arrivals.handled_until("any") - began
        watching.cancel()
        return found

    assert asyncio.run(stall()) == (timedelta(milliseconds=50), timedelta(0))
