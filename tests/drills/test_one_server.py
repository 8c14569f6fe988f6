"""Faults of a site that is one server on SQLite. GOMOKU_DRILLS=full runs them at full size."""

import contextlib
import os
import resource
import signal
import socket
import time

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.drills.club import SECONDS_A_MOVE, Club, longer_than_a_move_may_take
from tests.drills.other_work import OtherWork
from tests.support.programs import eventually, free_port
from tests.support.server import Server
from tests.support.workers import engine_workers, signal_each

FULL = os.environ.get("GOMOKU_DRILLS") == "full"
KILLS = int(os.environ.get("GOMOKU_DRILL_KILLS", 100 if FULL else 2))


@pytest.fixture(scope="module")
def site(tmp_path_factory, engine):
    with Server(tmp_path_factory.mktemp("site"), port=free_port()) as running:
        yield running


def test_the_server_is_killed_again_and_again(site):
    with OtherWork(site) as other_work, Club([site], duels=20 if FULL else 4, levels=2) as club:
        for kill in range(KILLS):
            time.sleep(club.chance.random() / 2)
            site.kill()
            site.start()
            if kill % 10 == 0:
                club.keep_away(SECONDS_A_MOVE + 1)
            club.play_on(["duel"], moves=2)
            other_work.raise_any_failure()
        other_work.note_last_kill()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_writes_fail_as_on_a_full_disk(site):
    with Club([site]) as club:
        limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            eventually(lambda: club.errors["unavailable"], "a player to be told")
            longer_than_a_move_may_take()
        finally:
            resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)


def test_engine_workers_are_killed_while_a_client_never_reads(site):
    """Together, because the server waits 20 s before it gives up on the client."""
    with contextlib.ExitStack() as until_the_end:
        with Club([site], levels=2) as club:
            is_dropped = until_the_end.enter_context(stalled_spectator(site, club.players[0].table))
            for _ in range(2):
                eventually(lambda: signal_each(engine_workers(site), signal.SIGKILL), "a worker")
                club.play_on(["duel", "level 1", "level 2"])
        eventually(is_dropped, "the client to be dropped", seconds=60)


def test_a_crowd_reconnects_at_once(site):
    size = {"duels": 500, "pause": 4, "seconds_a_move": 15} if FULL else {"duels": 15, "pause": 0.4}
    with Club([site], **size) as club:
        club.cut_every_socket(stay_away=0 if FULL else SECONDS_A_MOVE + 1)
        print(f"{len(club.players)} clients were back in {club.seconds_until_all_are_back():.1f} s")
        if FULL:
            club.play_on()
            site.kill()
            site.start()
            print(f"After a restart they were back in {club.seconds_until_all_are_back():.1f} s")


@contextlib.contextmanager
def stalled_spectator(site, table):
    """It keeps asking for the state, and reads nothing. Yields a test of whether it was dropped."""
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.connect(("127.0.0.1", site.port))
        protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{site.port}/ws/tables/{table}/"))
        protocol.send_request(protocol.connect())
        line.sendall(b"".join(protocol.data_to_send()))
        assert line.recv(12) == b"HTTP/1.1 101"

        def is_dropped():
            time.sleep(0.2)
            try:
                line.sendall(Frame(Opcode.TEXT, b'{"type": "sync"}').serialize(mask=True))
            except ConnectionError:
                return True
            return False

        assert not is_dropped()
        yield is_dropped
