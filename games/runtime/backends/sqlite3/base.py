import contextlib
import sqlite3
from collections import deque
from typing import Any

from django.db.backends.sqlite3 import base

from games.runtime.backends import QueuedWrites

_MOST_SPARE = 8
_spare: deque[sqlite3.Connection] = deque()


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    """Each page has a new thread, and a new connection must first read the whole schema."""

    def get_new_connection(self, conn_params: Any) -> Any:
        with contextlib.suppress(IndexError):
            return _spare.pop()
        return super().get_new_connection(conn_params)

    def hand_on(self) -> None:
        """Leave the connection to the next thread that needs one. No cursor may be half read."""
        sound = self.connection and not self.errors_occurred and not self.in_atomic_block
        if sound and len(_spare) < _MOST_SPARE:
            _spare.append(self.connection)
            self.connection = None

    def close_pool(self) -> None:
        with contextlib.suppress(IndexError):
            while True:
                _spare.pop().close()
