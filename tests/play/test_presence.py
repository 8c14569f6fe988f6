import pytest

from games.models import Connection, Seat
from games.play.commands import quitting
from games.rules.clock import TimeControl
from tests.support import upkeep
from tests.support.tables import Sitting, connect, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


@pytest.fixture
def table():
    table = Sitting().play("h8 h9")
    table.disconnect(table.bob)
    return table


@pytest.mark.parametrize(("win", "winner"), [(True, "black"), (False, None)])
def test_after_45_seconds_the_opponent_claims_a_win_or_a_draw(table, wait, win, winner):
    wait(44)
    with refused("cannot_claim"):
        quitting.claim(table.ann, table.id, win)
    wait(1)
    quitting.claim(table.ann, table.id, win)
    assert table.result == (winner, "disconnected")
    assert tally(table.bob) == ((0, 0, 1) if win else (0, 1, 0))


def test_after_three_minutes_the_game_is_lost_unasked(table, wait):
    wait(179)
    assert table.result is None
    wait(1)
    assert table.result == ("black", "disconnected")


def test_coming_back_cancels_both(table, wait):
    wait(100)
    table.reconnect(table.bob)
    wait(1000)
    with refused("cannot_claim"):
        quitting.claim(table.ann, table.id, win=True)
    assert table.result is None


def test_with_both_gone_the_game_ends_unscored(table, wait):
    table.disconnect(table.ann)
    wait(180)
    assert table.result == (None, "abandoned")
    assert tally(table.ann) == tally(table.bob) == (0, 0, 0)


def test_a_reload_at_the_last_moment_does_not_cost_the_win(table, wait):
    wait(179)
    table.disconnect(table.ann)
    wait(2)
    assert table.result is None
    table.reconnect(table.ann)
    assert table.result == ("black", "disconnected")


def test_closing_one_of_two_tabs_is_no_disconnection():
    table = Sitting().play("h8 h9")
    connect(table.bob, table.id)
    table.disconnect(table.bob)
    assert table.shown["claim_in"] == {}


def test_the_clock_runs_on(wait):
    table = Sitting(clock=TimeControl(100)).play("h8 h9 h10")
    table.disconnect(table.bob)
    wait(30)
    table.reconnect(table.bob)
    assert table.shown["clocks"]["white"] == 70


def test_the_sockets_of_a_dead_process_expire(wait):
    Sitting()
    wait(11)
    upkeep.clear_abandoned()
    assert not Connection.objects.exists()
    assert not Seat.objects.filter(away_since=None).exists()
