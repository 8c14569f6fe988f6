"""The shared commit, with real commits and on the server's own threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction

from games.models import Move, Offer
from games.play import turn_store
from games.play.commands import moves, quitting, seats
from games.play.commands.moves import Play, play_all
from games.play.commands.tables import create_table
from games.play.settings import TableSettings
from games.play.turn_queue import TurnQueue
from games.rules.actions import parse_action
from games.rules.clock import TimeControl
from games.runtime import database, overload
from games.runtime.hub import hub
from games.runtime.refusals import RefusedError
from games.upkeep import audit, outages
from tests.support.tables import BLACK_WINS, Sitting, everything_stored, person, refused

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def published(monkeypatch):
    events = []
    monkeypatch.setattr(hub, "publish", lambda topic, event: events.append(event))
    monkeypatch.setattr(outages, "_last_beat", None)
    with ThreadPoolExecutor(1) as writer:
        monkeypatch.setattr(database, "_urgent_writers", writer)
        yield events
        writer.submit(lambda: connection.close()).result()


def turn(table, user, point, ahead=0):
    return Play(user, table.id, parse_action(point), table.game.turn_id + ahead)


def queue_together(*plays):
    """Returns the outcome of each: None, a refusal's code, or the class of an exception."""

    async def play():
        turns = TurnQueue()
        return await asyncio.gather(*map(turns.play, plays), return_exceptions=True)

    return [
        outcome and (outcome.code if isinstance(outcome, RefusedError) else type(outcome))
        for outcome in asyncio.run(play())
    ]


def test_a_kept_room_is_not_read_again(django_assert_max_num_queries):
    table = Sitting().play("h8")
    play = turn(table, table.bob, "h9")
    with django_assert_max_num_queries(6):
        assert play_all([play]) == [None]


def test_a_kept_room_sees_what_other_commands_did():
    table = Sitting(clock=TimeControl(600)).play("h8 h9 h10")
    table.agree(table.ann, "undo")
    table.play("a1 h10")
    offer = table.offer(table.ann, "draw")
    table.disconnect(table.bob)
    table.play("a2")
    assert Offer.objects.get(pk=offer).status == "void"
    assert table.game.moves == ["h8", "h9", "a1", "h10", "a2"]
    assert list(audit.faults()) == []
    quitting.resign(table.bob, table.id)
    with refused("game_over"):
        table.play("a3")


def test_a_kept_room_sees_another_processs_moves(monkeypatch):
    table = Sitting().play("h8")
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(turn_store, "_kept", type(turn_store._kept)())
        table.play("h9 h10")
    with refused("occupied"):
        table.play("h10")
    assert table.play("h11").game.moves == ["h8", "h9", "h10", "h11"]


def test_a_refusal_costs_the_others_in_its_commit_nothing():
    first, second = Sitting().play("h8"), Sitting().play("h8")
    nowhere = Play(first.ann, "nowhere", parse_action("a1"), 1)
    plays = [turn(first, first.bob, "h8"), nowhere, turn(second, second.bob, "h9")]
    assert queue_together(*plays) == ["occupied", "no_such_table", None]
    assert (first.game.moves, second.game.moves) == (["h8"], ["h8", "h9"])


def test_moves_for_one_table_are_judged_in_order(published):
    table = Sitting().play(BLACK_WINS.split()[:-2])
    reply, five = turn(table, table.bob, "a4"), turn(table, table.ann, "h12", ahead=1)
    published.clear()
    outcomes = queue_together(reply, reply, five, five)
    assert outcomes == [None, "not_your_turn", None, "game_over"]
    assert table.result == ("black", "five")
    assert [event["kind"] for event in published if "version" in event] == ["game", "table", "game"]
    assert list(audit.faults()) == []


def test_an_exception_costs_only_its_own_game_a_move(published):
    sound, broken = Sitting().play("h8"), Sitting().play("h8")
    stray = Move.objects.get(game=broken.game)
    stray.pk, stray.number, stray.action = None, 2, "o15"
    stray.save()
    published.clear()
    plays = turn(sound, sound.bob, "h9"), turn(broken, broken.bob, "h9")
    assert queue_together(*plays) == [None, IntegrityError]
    assert (sound.game.moves, broken.game.moves) == (["h8", "h9"], ["h8"])
    assert len(published) == 1
    stray.delete()
    assert queue_together(plays[1]) == [None]
    assert list(audit.faults()) == []


def test_a_rollback_leaves_nothing_stored_published_or_kept(published):
    table = Sitting().play("h8")
    before = everything_stored()
    published.clear()
    with transaction.atomic():
        assert moves.play_all([turn(table, table.bob, "h9")]) == [None]
        transaction.set_rollback(True)
    assert (everything_stored(), published) == (before, [])
    # This raises the version to the one that the forgotten move had.
    table.offer(table.ann, "draw")
    assert table.play("a1").game.moves == ["h8", "a1"]


def test_overload_refuses_new_work_while_games_go_on(monkeypatch):
    table, newcomer, now = Sitting().play("h8"), person(), [0.0]
    monkeypatch.setattr(overload, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    monkeypatch.setattr(overload, "turns", overload.Gauge("turns", 0.25))
    monkeypatch.setattr(overload, "commands", overload.Gauge("commands", 2))
    overload.turns.note(10)
    assert not overload.is_overloaded(), "one stall is not overload"
    for now[0] in range(5):
        overload.turns.note(0.3)
    with refused("busy") as refusal:
        seats.start_solo_game(newcomer, TableSettings(one_screen=True))
    assert refusal.value.retry_after == 10
    assert queue_together(turn(table, table.bob, "h9")) == [None]
    now[0] += 3
    assert create_table(newcomer, TableSettings()).owner == newcomer
