"""Keeps processes that must not share a database apart."""

import contextlib
import sqlite3
import time
from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from games.models import Process
from games.play.queries.timing import SILENCE
from gomoku_site.storage import postgresql_locks

_MIGRATION_WAIT_SECONDS = 3600
_RUNNING = "A server or worker is using this database. Stop it first."
_REDIS_NEEDED = "only if all have REDIS_URL set: without Redis, each would miss the other's moves."


@contextlib.contextmanager
def as_part_of_the_site() -> Iterator[None]:
    """Held by a server or worker for as long as it runs. Take it before the first query."""
    if connection.vendor == "postgresql":
        # Unlike a lock, a name comes back by itself after PostgreSQL restarts.
        connection.settings_dict["OPTIONS"]["application_name"] = postgresql_locks.APPLICATION_NAME
        yield
        return
    refusal = (
        f"Another server, or a restore, is using {settings.DATA_DIR}. "
        f"Servers can share a folder {_REDIS_NEEDED}"
    )
    with _file_lock("running", refusal, shared=bool(settings.REDIS_URL)):
        yield


def require_redis_or_no_other_server() -> None:
    """By heartbeats: PostgreSQL would keep the lock of a machine that has lost power."""
    if connection.vendor != "postgresql" or settings.REDIS_URL:
        return
    last_beat = Process.objects.aggregate(at=Max("seen_at"))["at"]
    if last_beat is None:
        return
    # Another machine's clock may be ahead of ours.
    give_up_at = min(last_beat, timezone.now()) + SILENCE
    while timezone.now() < give_up_at:
        time.sleep(0.1)
        if Process.objects.filter(seen_at__gt=last_beat).exists():
            raise CommandError(
                f"Another server is using this database. Servers can share one {_REDIS_NEEDED}"
            )


@contextlib.contextmanager
def with_the_site_stopped() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with _file_lock("running", _RUNNING):
            yield
        return
    # Without a name of its own, a pooler's session would keep a stopped server's while we use it.
    connection.settings_dict["OPTIONS"]["application_name"] = "gomoku restore"
    # A server that starts meanwhile waits for its turn to migrate.
    with postgresql_locks.turn_to_migrate() as holder:
        if postgresql_locks.site_is_running(holder):
            raise CommandError(_RUNNING)
        yield


@contextlib.contextmanager
def turn_to_migrate() -> Iterator[None]:
    """Servers that start together take turns."""
    if connection.vendor != "postgresql":
        refusal = "Another server is still migrating the database."
        with _file_lock("migrating", refusal, seconds=_MIGRATION_WAIT_SECONDS):
            yield
        return
    with postgresql_locks.turn_to_migrate():
        yield


@contextlib.contextmanager
def _file_lock(name: str, refusal: str, shared: bool = False, seconds: float = 1) -> Iterator[None]:
    """An empty SQLite file is a shared or exclusive lock on every system, and dies with us."""
    path = settings.DATA_DIR / f"{name}.lock"
    with contextlib.ExitStack() as held:
        try:
            lock = held.enter_context(contextlib.closing(sqlite3.connect(path, timeout=seconds)))
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise CommandError(refusal if busy else f"Cannot lock {path}: {error}") from error
        yield
