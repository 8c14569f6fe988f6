"""The server keeps a move waiting past its deadline, too briefly to count as an outage."""

import contextlib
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
