from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Connection, Game, Process, Seat
from games.play.commands import excuses, moves, seats
from games.play.computer.commands import claim_turns
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Point
from games.rules.clock import TimeControl
from games.upkeep import audit
from games.upkeep import outages as uptime
from tests.support import upkeep
from tests.support.seeding import seed
from tests.support.tables import Sitting, person

pytestmark = pytest.mark.usefixtures("db", "wait")


@pytest.fixture(autouse=True)
def running_site(monkeypatch, settings, db, wait):
    settings.REDIS_URL = ""
    monkeypatch.setattr(uptime, "_last_beat", None)
    monkeypatch.setattr(uptime, "_write_failed", False)
    uptime.beat()
    yield
    assert list(audit.faults()) == []


@pytest.fixture
def run(wait):
    """Lets seconds pass with this process beating."""

    def run(seconds):
        for _ in range(seconds):
            wait(1)
            uptime.beat()

    return run


@pytest.fixture
def table(run):
    """Ann, who is black, is to move, and has used 5 of her 30 seconds."""
    table = Sitting(clock=TimeControl(30)).play("h8 h9")
    run(5)
    return table


def black_has(table):
    return table.shown["clocks"]["black"]


def on_another_server(*users):
    """Which has just beaten for the last time."""
    other = Process.objects.create(id=f"other-{Process.objects.count()}", seen_at=timezone.now())
    Connection.objects.filter(user__in=users).update(process=other)
    return other


def restart(table, wait, seconds):
    on_another_server(table.ann, table.bob)
    wait(seconds)
    uptime._last_beat = None
    uptime.beat()


def test_time_when_the_site_was_down_is_charged_to_nobody(table, wait, run):
    table.disconnect(table.bob)
    run(5)
    wait(3600)
    uptime.beat_if_late()
    assert table.result is None
    assert black_has(table) == 20
    assert table.shown["claim_in"] == {"black": 40}


def test_after_a_restart_the_clock_waits_for_its_player(table, wait, run):
    restart(table, wait, 100)
    run(28)
    assert table.result is None
    table.reconnect(table.ann)
    assert black_has(table) == 25
    run(1)
    assert black_has(table) == 24


def test_a_turn_that_begins_before_its_player_is_back_waits_too(table, wait, run):
    restart(table, wait, 1)
    table.reconnect(table.ann)
    table.play("h10")
    run(20)
    table.reconnect(table.bob)
    run(2)
    assert table.shown["clocks"]["white"] == 28


def test_the_wait_is_bounded(table, wait, run):
    restart(table, wait, 100)
    run(30 + 25)
    assert table.result is None
    run(1)
    assert table.result == ("white", "timeout")


def test_an_excused_players_page_connects_only_once_it_can_be_used(table, wait, client):
    client.force_login(table.ann)
    assert "early-socket.js" in client.get(f"/tables/{table.id}/").text
    restart(table, wait, 100)
    assert "early-socket.js" not in client.get(f"/tables/{table.id}/").text


def test_a_crowd_gets_longer_to_come_back(table, wait):
    seed(100, 0, {})
    restart(table, wait, 100)
    assert Seat.objects.get(user=table.ann).excused_until == timezone.now() + timedelta(seconds=50)


def test_restarts_in_a_row_neither_give_time_nor_take_it(table, wait, run):
    for _ in range(3):
        restart(table, wait, 40)
        run(20)
    table.reconnect(table.ann)
    assert black_has(table) == 25


def test_someone_who_had_left_before_is_not_excused(table, wait, run):
    table.disconnect(table.ann)
    run(5)
    restart(table, wait, 100)
    run(5)
    assert black_has(table) == 15


def test_a_write_that_failed_for_a_moment_is_charged_to_nobody(table, wait):
    uptime.note_failed_write()
    wait(1.5)
    uptime.beat_if_late()
    assert black_has(table) == 25


def test_a_wait_for_the_database_is_not_charged_to_the_move(table, wait):
    play = moves.Play(table.ann, table.id, Point(0, 0), table.game.turn_id, 0, timezone.now())
    wait(2)
    assert moves.play_all([play]) == [None]
    assert black_has(table) == 25


def test_the_players_of_a_dead_server_are_excused_and_no_others(table, run):
    unharmed = Sitting(clock=TimeControl(30)).play("h8 h9")
    on_another_server(table.ann)
    run(20)
    upkeep.clear_abandoned()
    table.reconnect(table.ann)
    assert (black_has(table), black_has(unharmed)) == (25, 10)


def test_no_flag_falls_before_a_dead_server_is_noticed(table, run):
    run(24)
    on_another_server(table.ann)
    for _ in range(10):
        run(1)
        assert table.result is None
    table.reconnect(table.ann)
    assert black_has(table) == 1


def test_the_flag_falls_once_the_players_server_is_heard_from(table, run):
    run(24)
    other = on_another_server(table.ann)
    run(2)
    assert table.result is None
    Process.objects.filter(pk=other.pk).update(seen_at=timezone.now())
    assert table.result == ("white", "timeout")


def test_someone_who_is_back_before_it_is_noticed_gets_the_time_too(table, run):
    on_another_server(table.ann)
    run(2)
    table.reconnect(table.ann)
    run(1)
    assert black_has(table) == 25
    assert not Seat.objects.exclude(away_since=None).exists()


def test_a_server_that_was_only_stalled_takes_its_players_back(table, run):
    silent_since = timezone.now() - timedelta(seconds=4)
    Process.objects.update(seen_at=silent_since)
    excuses.excuse_process(uptime.PROCESS_ID, silent_since)
    assert not Seat.objects.filter(away_since=None).exists()
    run(1)
    assert not Seat.objects.exclude(away_since=None).exists()
    assert black_has(table) == 29


def test_a_turn_that_a_dead_server_had_claimed_is_taken_up_at_no_cost(run):
    settings = TableSettings(computer=ComputerSeat(seat="black"), clock=TimeControl(2))
    table = seats.start_solo_game(person(), settings)
    assert len(claim_turns(1, 1)) == 1
    on_another_server()
    run(3)
    assert len(claim_turns(1, 1)) == 1
    assert Game.objects.get(table=table).deadline > timezone.now() + timedelta(seconds=2)


def test_the_queries_do_not_grow_with_the_tables(wait, django_assert_max_num_queries):
    tables = [Sitting(clock=TimeControl(30)).play("h8 h9") for _ in range(12)]
    on_another_server(*(user for table in tables for user in (table.ann, table.bob)))
    wait(100)
    uptime._last_beat = None
    with django_assert_max_num_queries(50):
        uptime.beat()
    assert not Seat.objects.filter(away_since=None).exists()


def test_a_clock_that_stands_is_shown_with_its_true_time_and_the_pause(table, run):
    line = excuses.TableConnection(table.connections[table.ann], table.id, table.ann.pk)
    excuses.depart_excused([line], timezone.now())
    run(10)
    assert (table.shown["clocks"]["black"], table.shown["clock_pause"]) == (25, 20)
    table.reconnect(table.ann)
    assert (table.shown["clocks"]["black"], table.shown["clock_pause"]) == (25, 0)
