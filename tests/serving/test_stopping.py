import signal
import sqlite3

import pytest
from websockets.exceptions import ConnectionClosed

from tests.serving.test_limits import dial
from tests.support.clients import Duel
from tests.support.programs import eventually, listens
from tests.support.server import Server


def test_sigterm_finishes_a_move_in_flight_and_tells_clients_to_reconnect(tmp_path):
    with Server(tmp_path) as server:
        duel = Duel(server)
        unfinished_request = dial(server, b"GET / HTTP/1.1\r\nHost: loc")
        # With the write lock taken, the move is still waiting when the signal comes.
        blocker = sqlite3.connect(tmp_path / "gomoku.sqlite3", timeout=20)
        blocker.execute("BEGIN IMMEDIATE")
        duel.black.move("h8")
        assert duel.black.connection.ping().wait(10)
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: not listens(server.port), "the port to close")
        blocker.rollback()
        for socket in (duel.black, duel.white):
            with pytest.raises(ConnectionClosed) as closed:
                socket.expect("nothing")
            assert closed.value.rcvd.code == 4000
        assert server.process.wait(30) == 0
        assert blocker.execute("SELECT line FROM games_game").fetchall() == [("h8",)]
        blocker.close()
        unfinished_request.close()
    assert server.log.count("\n") == 1
