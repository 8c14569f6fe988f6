import contextlib
import sqlite3
from collections import deque
from functools import lru_cache, partial
from typing import Any

from django.db.backends.sqlite3 import base

from games.runtime.backends import QueuedWrites

_MOST_SPARE = 8
_LONGEST_REMEMBERED = 8000
_spare: deque[sqlite3.Connection] = deque()


_convert: Any = partial(vars(base.SQLiteCursorWrapper)["convert_query"], None)
_convert_once = lru_cache(maxsize=512)(_convert)


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        """Django searches the SQL for its placeholders each time that it runs."""
        if param_names is None and len(query) < _LONGEST_REMEMBERED:
            return _convert_once(query)
        return _convert(query, param_names=param_names)


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    """Pages' threads come and go, and a new connection must first read the whole schema."""

    def create_cursor(self, name: Any = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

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
