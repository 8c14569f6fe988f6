import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection

from games.lobby import feed
from games.lobby.queries import listing
from games.models import Connection
from games.play.commands import quitting, seats
from games.play.commands.tables import create_table
from games.play.settings import TableSettings
from games.rules import Colour
from tests.support.large_site import add_live_games
from tests.support.tables import Sitting, connect, person

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(listing, "_TABLES_SHOWN", 5)
    monkeypatch.setattr(listing, "_TABLES_CONSIDERED", 10)
    monkeypatch.setattr(listing, "_PLAYERS_SHOWN", 10)


def steps_of_sqlite(query):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        query()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's steps")
def test_ten_times_the_games_take_no_more_work_to_show():
    def work():
        people = listing.roster()
        return steps_of_sqlite(lambda: (listing.shown_tables(), listing.online(people)))

    add_live_games(60)
    before = work()
    add_live_games(540)
    assert work() < 1.2 * before


def test_those_who_wait_are_found_among_many_newer_games():
    never_played = create_table(person(), TableSettings())
    seats.sit(never_played.owner, never_played.id, Colour.BLACK)
    left_alone, closed = Sitting().play("h8 h9"), Sitting().play("h8 h9")
    hidden = create_table(person(), TableSettings(private=True))
    add_live_games(290)
    newest = Sitting()
    for table in (left_alone, closed):
        quitting.resign(table.bob, table.id)
        seats.leave(table.bob, table.id)
    seats.leave(closed.ann, closed.id)
    shown = [table["id"] for table in listing.shown_tables()]
    assert shown[:3] == [left_alone.id, never_played.id, newest.id]
    assert len(shown) == 5
    assert not {closed.id, hidden.id} & set(shown)


def test_someone_who_has_left_is_not_shown_from_an_older_roster():
    ann, bob = person(), person()
    for user in (ann, bob):
        connect(user, None)
    people = listing.roster()
    Connection.objects.filter(user=ann).delete()
    assert [player["username"] for player in listing.online(people)["players"]] == [bob.username]


@pytest.mark.parametrize(("online", "counts"), [(400, 40), (2_000, 10), (20_000, 1)])
def test_a_larger_crowd_is_counted_less_often(online, counts, monkeypatch):
    clock, counted, lobby = SimpleNamespace(), [], feed.LobbyFeed()
    monkeypatch.setattr(feed, "time", clock)
    monkeypatch.setattr(listing, "roster", lambda: counted.append(1) or listing.Roster(online, ()))

    async def twenty_seconds():
        for tick in range(40):
            clock.monotonic = lambda tick=tick: tick / 2
            await lobby._recent_roster()

    # In a thread of its own, as the browser tests keep a loop running in this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, twenty_seconds()).result()
    assert len(counted) == counts
