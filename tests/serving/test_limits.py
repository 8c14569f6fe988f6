"""Requests that are too big or too slow, and sockets that do not read."""

import resource
import socket
import sys
import time

import psutil
import pytest
from django.urls import reverse
from websockets.frames import Frame, Opcode

from accounts.avatars import MAX_UPLOAD_MB
from games.records.limits import MAX_UNPACKED_BYTES
from gomoku_site.serving.http_limits import BODY_LIMITS
from tests.support.clients import Visitor
from tests.support.programs import eventually
from tests.support.server import Server

IMPATIENT = """
import resource
from gomoku_site import cli
from gomoku_site.serving import http_limits
import daphne.server
from gomoku_site.serving import socket_limits
http_limits.PATIENCE_SECONDS, socket_limits.PING_SECONDS, socket_limits.PONG_SECONDS = 2, 0, 3
resource.setrlimit(resource.RLIMIT_NOFILE, (200, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
cli.main()
"""
UPGRADE = (
    b"GET /ws/lobby/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), (sys.executable, "-c", IMPATIENT)) as running:
        greeting = running.log
        yield running
        assert running.log == greeting


def dial(server, opening=b""):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    client.sendall(opening)
    return client


def post(path, header):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode()


def is_dropped(client, sending):
    try:
        client.sendall(sending)
    except ConnectionError:
        return True
    time.sleep(0.2)
    return False


@pytest.mark.parametrize(
    ("path", "length"),
    [
        ("/accounts/login/", 2_000_000),
        ("/import/", 12_000_000),
        ("/accounts/settings/", 23_000_000),
    ],
)
def test_a_declared_length_is_refused_before_any_of_the_body(server, path, length):
    with dial(server, post(path, f"Expect: 100-continue\r\nContent-Length: {length}")) as client:
        assert client.recv(1000).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_refused_before_its_end(server):
    with dial(server, post("/import/", "Transfer-Encoding: chunked")) as client:
        client.sendall((b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 180)
        assert client.recv(1000).startswith(b"HTTP/1.1 413")


def test_a_program_that_sends_it_all_still_reads_the_refusal(server):
    reply = Visitor(server).http.post("/api/v1/tables/", content=b" " * 8_000_000)
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_the_largest_uploads_reach_their_forms(server):
    sizes = {
        reverse("settings"): MAX_UPLOAD_MB * 2**20,
        reverse("admin:accounts_sitesettings_changelist"): MAX_UPLOAD_MB * 2**20,
        reverse("import_games"): MAX_UNPACKED_BYTES,
        reverse("new_study"): MAX_UNPACKED_BYTES,
    }
    assert {path.decode() for path in BODY_LIMITS} == set(sizes)
    http = Visitor(server).register().http
    for path, size in sizes.items():
        form = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
        assert http.post(path, data=form, files={"other": b"x" * size}).status_code < 413


def test_idle_and_trickling_connections_are_closed(impatient):
    idle = dial(impatient)
    openings = [b"GET /", b"GET / HTTP/1.1\r\nName: ", post("/import/", "Content-Length: 9999")]
    slow = [dial(impatient, opening) for opening in openings]
    eventually(lambda: all([is_dropped(client, b"x") for client in slow]), seconds=15)  # noqa: C419
    assert idle.recv(1) == b""


def test_a_socket_that_sends_but_never_reads_is_dropped_and_a_reader_is_not(impatient):
    reader = Visitor(impatient).socket("/ws/lobby/")
    with dial(impatient, UPGRADE) as deaf:
        assert deaf.recv(12) == b"HTTP/1.1 101"
        pong = Frame(Opcode.TEXT, b'{"type": "pong", "id": 1}').serialize(mask=True)
        eventually(lambda: is_dropped(deaf, pong), "the socket to be dropped", seconds=15)
    assert reader.connection.ping().wait(10)


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_the_limit_on_open_files_is_raised(impatient):
    soft, hard = psutil.Process(impatient.process.pid).rlimit(resource.RLIMIT_NOFILE)
    assert soft == hard > 200
