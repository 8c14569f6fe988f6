from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.commands import excuses, quitting
from games.play.slow.commands import begin_vacation, end_vacation
from games.play.slow.queries import vacation_days_left
from games.upkeep import audit
from tests.support.slow import DAY, HOUR, SlowGame, kinds, warn_whoever_is_due
from tests.support.tables import refused


@pytest.fixture
def table(db, wait):
    yield SlowGame(days=3).play("h8 i8")
    assert list(audit.faults()) == []


def outage(wait, seconds):
    down_at = timezone.now()
    wait(seconds)
    excuses.forgive(down_at)


def test_each_turn_has_the_whole_time_and_none_is_carried_over(table, wait):
    wait(2 * DAY)
    assert table.shown["clocks"] == {
        "black": DAY,
        "white": 3 * DAY,
        "running": "black",
        "move": None,
    }
    table.play("h9 i9")
    assert table.days_left == 3


def test_a_move_in_the_last_second_counts(table, wait):
    wait(3 * DAY - 1)
    assert table.result is None
    table.play("h9")
    wait(60)
    assert table.result is None


def test_a_late_move_is_refused_before_any_worker_has_looked(table, wait):
    wait(3 * DAY + 10)
    with refused("game_over"):
        table.play("h9")
    assert table.result == ("white", "timeout")
    assert not table.table.seats.exists()


def test_a_game_in_which_one_side_never_moved_counts_for_nobody(db, wait):
    table = SlowGame(days=1, rated=True).play("h8")
    wait(DAY - 1)
    assert table.result is None
    wait(11)
    assert table.result == (None, "aborted")
    assert not table.ann.ratings.exists()


def test_being_away_costs_nothing(table, wait):
    table.reconnect(table.ann)
    table.reconnect(table.bob)
    table.disconnect(table.ann)
    wait(2 * DAY)
    assert table.result is None
    with refused("cannot_claim"):
        quitting.claim(table.bob, table.id, win=True)
    with refused("too_late_to_abort"):
        quitting.abort(table.bob, table.id)


def test_a_vacation_stops_the_clock_where_it_stood(table, wait):
    wait(DAY)
    begin_vacation(table.ann, 10)
    until = (timezone.now() + timedelta(days=10)).isoformat()
    wait(9 * DAY)
    assert table.shown["vacations"] == {"black": until}
    assert table.shown["clocks"]["black"] == 2 * DAY
    wait(3 * DAY)
    assert (table.result, table.shown["vacations"]) == (None, {})
    wait(10)
    assert table.result == ("white", "timeout")


def test_a_turn_that_comes_during_a_vacation_begins_at_its_end(table, wait):
    begin_vacation(table.bob, 5)
    assert table.days_left == 3
    wait(DAY)
    table.play("h9")
    assert table.days_left == 4 + 3
    assert SlowGame(ann=table.bob, days=1).days_left == 4 + 1


def test_coming_back_early_restarts_the_clock_and_returns_the_days_not_begun(table, wait):
    wait(DAY)
    begin_vacation(table.ann, 10)
    wait(2 * DAY + HOUR)
    end_vacation(table.ann)
    end_vacation(table.ann)
    assert table.days_left == 2
    assert vacation_days_left(table.ann) == 27


def test_one_may_move_on_vacation_and_the_opponent_gains_nothing(table, wait):
    begin_vacation(table.ann, 10)
    table.play("h9")
    assert table.days_left == 3


def test_the_allowance_is_yearly_and_a_second_request_takes_nothing(table, wait):
    quitting.resign(table.ann, table.id)
    begin_vacation(table.ann, 20)
    with refused("on_vacation"):
        begin_vacation(table.ann, 5)
    wait(20 * DAY)
    for days in (11, 0, -1, 10**30):
        with refused("no_vacation_left"):
            begin_vacation(table.ann, days)
    wait(365 * DAY)
    begin_vacation(table.ann, 30)


def test_a_vacation_does_not_save_a_game_whose_time_is_up(table, wait):
    wait(3 * DAY + 10)
    begin_vacation(table.ann, 5)
    assert table.result == ("white", "timeout")


def test_an_outage_longer_than_the_turn_is_given_back(table, wait):
    wait(2 * DAY)
    outage(wait, 7 * DAY)
    assert (table.result, table.days_left) == (None, 1)


@pytest.mark.parametrize(("down_for", "left"), [(2, 3 + 2), (5, 2), (9, 2)])
def test_an_outage_during_a_vacation_is_not_given_back_twice(table, wait, down_for, left):
    wait(DAY)
    begin_vacation(table.ann, 5)
    outage(wait, down_for * DAY)
    assert (table.result, table.days_left) == (None, left)


@pytest.mark.parametrize(("days", "hours_before"), [(1, 8), (3, 24), (14, 24)])
def test_a_player_is_warned_once_and_the_warning_goes_with_their_move(db, wait, days, hours_before):
    table = SlowGame(days=days)
    wait(days * DAY - hours_before * HOUR)
    warn_whoever_is_due()
    assert kinds(table.ann) == ["your_move"]
    wait(11)
    warn_whoever_is_due()
    warning = table.ann.notifications.get(kind="low_time")
    wait(HOUR)
    warn_whoever_is_due()
    assert table.ann.notifications.get(kind="low_time").at == warning.at
    table.play("h8")
    assert kinds(table.ann) == []


def test_a_vacation_puts_the_warning_off(table, wait):
    wait(2.5 * DAY)
    warn_whoever_is_due()
    begin_vacation(table.ann, 2)
    warn_whoever_is_due()
    assert kinds(table.ann) == ["your_move"]
    wait(2 * DAY)
    warn_whoever_is_due()
    assert kinds(table.ann) == ["low_time", "your_move"]
