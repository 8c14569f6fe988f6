import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from games.runtime.backends import QueuedWrites

_MOST_POOLS_TRIED = 3
_replacing = threading.Lock()


class DatabaseWrapper(QueuedWrites, base.DatabaseWrapper):
    """Replaces a pool whose connections have died, and moves whoever waits there to the new one.

    The pool's own health check pauses for twice as long after each dead connection, so that after
    a restart of the database a page would time out before it reached a live one.
    """

    # Django has these, but its type stubs do not.
    pool: Any
    _connection_pools: dict[str, Any]

    def get_new_connection(self, conn_params: Any) -> Any:
        for _ in range(_MOST_POOLS_TRIED - 1):
            pool = self.pool
            try:
                return self._live_connection(conn_params)
            except psycopg.OperationalError:
                if self.pool is pool:
                    raise
        return self._live_connection(conn_params)

    def close_pool(self) -> None:
        if pool := self.pool:
            self._replace(pool)

    def _live_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := getattr(connection, "_pool", None):
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                self._replace(pool)
                pool.putconn(connection)
                raise
        return connection

    def _replace(self, pool: Any) -> None:
        """Django makes the next pool when one is asked for. Nobody may be handed a closed one."""
        with _replacing:
            if pool not in self._connection_pools.values():
                return
            del self._connection_pools[self.alias]
        pool.close()
