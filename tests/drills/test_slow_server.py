"""The server keeps a move waiting past its deadline, too briefly to count as an outage."""

import contextlib
import http.client
import json
import sqlite3
import time

import pytest

from tests.support.clients import Duel
from tests.support.programs import frozen
from tests.support.server import Server

SECONDS_A_MOVE = 3


@pytest.fixture(scope="module")
def site(tmp_path_factory, engine):
    with Server(tmp_path_factory.mktemp("slow"), flags=["--no-engine"]) as running:
        yield running


@contextlib.contextmanager
def busy_writer(site):
    with contextlib.closing(sqlite3.connect(site.folder / "gomoku.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("fault", [busy_writer, frozen])
def test_a_move_made_in_time_stands_even_behind_a_chat_line(site, fault):
    duel = Duel(site, rated=True, clock={"initial": 600, "per_move": SECONDS_A_MOVE})
    duel.play("h8 h9")
    # These two waits are the thinking time and the length of the fault.
    time.sleep(SECONDS_A_MOVE - 1)
    with fault(site):
        duel.black.send("chat", text="just in time")
        duel.black.move("h10")
        time.sleep(1.7)
    game = duel.white.expect("game", lambda game: game["result"] or len(game["moves"]) == 3)
    assert (game["moves"], game["result"]) == (["h8", "h9", "h10"], None)


@pytest.mark.parametrize("fault", [busy_writer, frozen])
def test_a_move_made_in_time_by_http_stands(site, fault):
    duel = Duel(site, rated=True, clock={"initial": 600, "per_move": SECONDS_A_MOVE})
    token = duel.people[0].make_token()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    move = json.dumps({"point": "h10", "turn_id": duel.play("h8 h9")["turn_id"]})
    time.sleep(SECONDS_A_MOVE - 1)
    # This client sends a request without waiting for the answer.
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", site.port, 60)) as program:
        with fault(site):
            program.request("POST", f"/api/v1/tables/{duel.table}/moves/", move, headers)
            time.sleep(1.7)
        answer = json.load(program.getresponse())
    assert (answer.get("moves"), answer.get("result")) == (["h8", "h9", "h10"], None), answer
