"""The one way to write, with real commits on real threads."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import ChatMessage, Game
from games.play.commands import quitting, seats
from games.play.commands.moves import Play, play_all
from games.play.settings import TableSettings
from games.rules import Point
from games.runtime.hub import hub
from games.runtime.priority_semaphore import PrioritySemaphore
from games.runtime.write_queue import ORDINARY_WRITERS_ON_POSTGRESQL, QUEUES
from games.upkeep import abandoned, old_guests, outages
from tests.support.programs import eventually
from tests.support.tables import BLACK_WINS, Sitting, person
from tests.support.upkeep import run_pieces

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("wait")]


@pytest.fixture(autouse=True)
def published(monkeypatch):
    events = []
    monkeypatch.setattr(hub, "publish", lambda topic, event: events.append(event))
    monkeypatch.setattr(outages, "_last_beat", None)
    return events


def on_own_connection(work):
    with contextlib.closing(connection):
        work()


def test_a_move_passes_the_pages_that_are_waiting_to_write():
    queue, done, finish = QUEUES[connection.vendor], [], threading.Event()
    one_writer = connection.vendor == "sqlite"
    places = 1 if one_writer else ORDINARY_WRITERS_ON_POSTGRESQL
    begun = threading.Barrier(places + 1)

    def slow():
        with transaction.atomic():
            begun.wait(30)
            finish.wait(30)

    def page_with_a_transaction():
        with transaction.atomic():
            done.append("page")

    def move():
        with queue.writing(urgent=True):
            done.append("move")

    with ThreadPoolExecutor(places + 3) as threads:
        work = [threads.submit(on_own_connection, slow) for _ in range(places)]
        begun.wait(30)
        for page in (page_with_a_transaction, lambda: User.objects.update(email="")):
            work.append(threads.submit(on_own_connection, page))
        eventually(lambda: queue.waiting == 2, "both kinds of write to wait")
        assert User.objects.count() == 0, "a read does not wait"
        work.append(threads.submit(move))
        eventually(lambda: queue.waiting == 3 if one_writer else done, "the move")
        finish.set()
    assert [job.exception() for job in work] == [None] * len(work)
    assert done == ["move", "page"]


def test_a_transaction_gives_up_its_place_however_it_ends():
    queue, name = QUEUES[connection.vendor], person().username
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.create(username=name)
    assert not queue.is_held
    with transaction.atomic():
        assert queue.is_held
        connection.close()
    assert not queue.is_held
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        transaction.on_commit(lambda: 1 / 0)
    assert not queue.is_held


def test_a_wait_that_runs_out_takes_no_place():
    places = PrioritySemaphore(1)
    assert [places.acquire(), places.acquire(seconds=0), places.waiting] == [True, False, 0]
    places.release()
    assert [places.acquire(seconds=0), places.acquire(seconds=0)] == [True, False]


def test_a_commit_ends_at_most_one_game():
    tables = [Sitting().play(BLACK_WINS.split()[:-1]) for _ in range(2)]
    plays = [Play(table.ann, table.id, Point.parse("h12"), table.game.turn_id) for table in tables]
    assert play_all(plays) == [None]
    assert [table.game.is_live for table in tables] == [False, True]


def test_an_ending_costs_the_same_however_much_the_spectators_wrote(published):
    costs = []
    for count in (1, 1000):
        table, writers = Sitting().play("h8 h9"), [person() for _ in range(5)]
        said = {"table_id": table.id, "watched_game": table.game, "sent_at": timezone.now()}
        ChatMessage.objects.bulk_create(
            ChatMessage(user=writers[n % 5], text=str(n), **said) for n in range(count)
        )
        table.ann.blocks.create(blocked=writers[0])
        published.clear()
        with CaptureQueriesContext(connection) as queries:
            quitting.resign(table.ann, table.id)
        costs.append(len(queries))
    assert costs[0] == costs[1]
    released = [(e["message"]["text"], e["hidden_from"]) for e in published if e.get("only_for")]
    assert released == [(str(n), [] if n % 5 else [table.ann.pk]) for n in range(800, 1000)]


def test_clearing_up_takes_one_guest_or_table_at_a_time(wait):
    for number in range(3):
        guest = User.objects.create_user(f"Guest-{number}", kind="guest")
        table = seats.start_solo_game(guest, TableSettings(one_screen=True))
        quitting.abort(guest, table.id)
    wait(timedelta(days=31))
    User.objects.update(date_joined=timezone.now() - timedelta(days=31))
    assert len(abandoned.plan()) == 4, "three seats, and the counts of new tables"
    for left, piece in zip((2, 1, 0), old_guests.plan(), strict=True):
        run_pieces([piece])
        assert (User.objects.count(), Game.objects.count()) == (left, left)
    run_pieces(abandoned.plan())
    assert abandoned.plan() == []


def test_a_game_kept_in_memory_shows_a_new_name(published):
    table = Sitting().play("h8 h9")
    table.bob.username = "小明"
    table.bob.save()
    table.play("h10")
    assert [event["to_act"] for event in published if event["kind"] == "game"][-1] == "小明"
