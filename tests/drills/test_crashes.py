import signal

import pytest

from tests.support.clients import Duel, Visitor
from tests.support.engine_jobs import CARELESS
from tests.support.jobs import end_leases
from tests.support.programs import eventually, free_port
from tests.support.server import Server
from tests.support.workers import engine_workers, has_exited, signal_each


@pytest.fixture
def own_server(tmp_path, engine):
    with Server(tmp_path, port=free_port()) as running:
        yield running


def game_against_the_computer(server):
    ann = Visitor(server).register()
    table = ann.make_table(computer={"seat": "black"})
    socket = ann.join(table)
    socket.send("sit", seat="white")
    socket.send("ready")
    socket.expect("game", to_act=ann.name)
    return ann, table, socket


def test_a_killed_server_loses_no_move_and_charges_no_time(own_server):
    duel = Duel(own_server, clock={"initial": 600})
    before = duel.play("h8 h9 h10")
    own_server.kill()
    # As if it had then stayed down for an hour.
    own_server.shell(
        "from datetime import timedelta; from django.db.models import F; hour = timedelta(hours=1);"
        "Pulse.objects.update(at=F('at') - hour);"
        "Game.objects.update(turn_started_at=F('turn_started_at') - hour,"
        " deadline=F('deadline') - hour)"
    )
    own_server.start()
    white = duel.people[1].join(duel.table)
    after = white.expect("game")
    assert (after["moves"], after["turn_id"]) == (before["moves"], before["turn_id"])
    white.move("h11")
    assert white.expect("game", moves=[*before["moves"], "h11"])["clocks"]["white"] > 500


def test_a_turn_that_the_computer_was_thinking_about_is_played_after_a_restart(own_server):
    ann, table, socket = game_against_the_computer(own_server)
    workers = signal_each(engine_workers(own_server), signal.SIGSTOP)
    assert workers
    socket.move("a1")
    socket.expect("game", to_act="Computer")
    own_server.kill()
    signal_each(workers, signal.SIGCONT)
    eventually(lambda: all(map(has_exited, workers)), "the orphaned workers to exit")
    own_server.start()
    assert ann.join(table).expect("game", to_act=ann.name)["moves"][1] == "a1"


def test_a_killed_engine_worker_is_replaced(own_server):
    ann, _, socket = game_against_the_computer(own_server)
    assert signal_each(engine_workers(own_server), signal.SIGKILL)
    socket.move("a1")
    assert len(socket.expect("game", to_act=ann.name)["moves"]) == 3


def test_a_review_carries_on_after_the_server_is_killed(tmp_path, engine):
    with Server(tmp_path, port=free_port()) as server:
        duel = Duel(server)
        path = f"/games/{duel.play(CARELESS)['id']}/review/"
        ann = duel.people[0]
        assert ann.submit(path, page="/").json()["status"] == "queued"
        before = eventually(lambda: ann.http.get(path).json()["progress"])
        server.kill()
        server.start()
        assert before <= ann.http.get(path).json()["progress"] < 1
        end_leases(server)
        assert eventually(lambda: ann.http.get(path).json()["deciding_move"], seconds=60) == 8
