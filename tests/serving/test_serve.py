import signal
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from tests.support.clients import Visitor
from tests.support.programs import eventually, free_port
from tests.support.server import Server


@pytest.fixture
def as_at_a_terminal():
    """A shell's background job ignores Ctrl+C, and so would a server that it started."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("as_at_a_terminal")
def test_a_first_run_needs_no_set_up_and_a_restart_keeps_live_sessions_only(tmp_path):
    with Server(tmp_path, port=free_port(), first_run=True) as server:
        ann = Visitor(server).register()
        ann.socket("/ws/lobby/").expect("online")
        assert server.stop(signal.SIGINT) == 0
        with closing(sqlite3.connect(tmp_path / "gomoku.sqlite3", isolation_level=None)) as stored:
            stored.execute("INSERT INTO django_session VALUES ('old', '', '2000-01-01 00:00:00')")
            server.start()
            old = "SELECT 1 FROM django_session WHERE session_key = 'old'"
            eventually(lambda: not stored.execute(old).fetchall(), "the old session to be cleared")
        assert ann.http.get("/accounts/settings/").status_code == 200
        assert server.stop() == 0
    assert server.log.count("the same GOMOKU_DATA_DIR:\n    gomoku createsuperuser\n") == 1
    assert server.log.count("\n") == 2 + 3
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_port_in_use_gets_one_clear_line(server, tmp_path):
    done = Server(tmp_path).run("serve", "--port", str(server.port))
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert f"Port {server.port} is already in use" in done.stderr


def test_a_second_server_on_one_folder_is_refused_without_redis(server):
    done = server.run("serve", "--port", "0")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "without Redis" in done.stderr


def test_postgresql_without_redis_refuses_a_second_server_but_not_a_restart(tmp_path, cluster):
    with Server(tmp_path, DATABASE_URL=cluster.migrated_database()) as first:
        done = first.run("serve", "--port", "0")
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert "without Redis" in done.stderr
        first.kill()
        first.start()
        assert Visitor(first).http.get("/healthz").json() == {"status": "ok"}


def test_a_worker_is_refused_without_redis(tmp_path):
    done = Server(tmp_path).run("worker")
    assert (done.returncode, "REDIS_URL" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:secret@localhost/db"),
        ("REDIS_URL", "localhost"),
        ("GOMOKU_SMTP_URL", "smtp://user:secret@localhost:port"),
        ("GOMOKU_PROXIES", "nginx"),
        ("GOMOKU_LOG", "loud"),
        ("GOMOKU_DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_is_named_at_start_up(tmp_path, name, value):
    done = Server(tmp_path, **{name: value}).run("serve", "--port", "0")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert name in done.stderr
    assert "secret" not in done.stderr


def test_pages_have_a_strict_policy_and_no_debug_output(server):
    http = Visitor(server).http
    missing = http.get("/nowhere/")
    assert (missing.status_code, "URLconf" in missing.text) == (404, False)
    policy = http.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
    assert http.get("/healthz").json() == {"status": "ok"}


@pytest.mark.django_db
def test_sqlite_commits_reach_the_disk():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
