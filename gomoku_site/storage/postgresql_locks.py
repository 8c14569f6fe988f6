"""Locks that also work behind a pooler in transaction mode, such as PgBouncer.

There each transaction may run in a different session. So a lock is held by a transaction, on a
connection of its own, and not by a session, which would be handed on with the lock still in it.
"""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from django.db import connection

from games.play.queries.timing import SILENCE

APPLICATION_NAME = "gomoku site"
_MIGRATION_LOCK = 5
_POLL_SECONDS = 0.1


@contextlib.contextmanager
def turn_to_migrate() -> Iterator[Any]:
    """Yields the psycopg connection that holds the lock."""
    # The pool waits for a database that is just starting.
    connection.ensure_connection()
    database: Any = connection
    with connection.wrap_database_errors:
        holder = database.Database.connect(**connection.get_connection_params())
    with contextlib.closing(holder):
        with connection.wrap_database_errors:
            _lock(holder)
        yield holder
        # A pooler discards a session that is left in a transaction, which frees the lock as well.
        with contextlib.suppress(database.Database.Error):
            holder.rollback()


def _lock(holder: Any) -> None:
    # Polled, because those who waited in a transaction could use up a pooler's sessions.
    while not _ask(holder, "SELECT pg_try_advisory_xact_lock(%s)", _MIGRATION_LOCK):
        holder.rollback()
        time.sleep(_POLL_SECONDS)
    holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")


def site_is_running(holder: Any) -> bool:
    """Whether a server or worker is connected, going by the name that they give."""
    sessions = (
        "SELECT count(*) FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name = %s"
    )
    with connection.wrap_database_errors:
        if _ask(holder, "SELECT pg_backend_pid()") == holder.info.backend_pid:
            return bool(_ask(holder, sessions, APPLICATION_NAME))
        # A pooler's session has the name of whoever used it last, even if they have stopped. So
        # only use counts: a server and a worker each make a query every second.
        since = _ask(holder, "SELECT clock_timestamp()")
        give_up_at = time.monotonic() + SILENCE.total_seconds()
        while time.monotonic() < give_up_at:
            time.sleep(_POLL_SECONDS)
            holder.execute("SELECT pg_stat_clear_snapshot()")
            if _ask(holder, f"{sessions} AND state_change > %s", APPLICATION_NAME, since):
                return True
    return False


def _ask(holder: Any, query: str, *values: object) -> Any:
    return holder.execute(query, values).fetchone()[0]
