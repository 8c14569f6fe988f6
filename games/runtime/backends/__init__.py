"""Django's database backends, with every write sent through the write queue."""

from collections.abc import Callable
from typing import Any

from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper

from games.runtime.write_queue import QUEUES

_WRITES = ("INSERT", "UPDATE", "DELETE")


class QueuedWrites(BaseDatabaseWrapper):
    """`atomic` turns autocommit off to begin a transaction, and on again when that has ended."""

    _in_queued_transaction = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._queue = QUEUES[self.vendor]
        self.execute_wrappers.append(self._execute)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        if autocommit:
            # The commit hooks run in here, so events are published in the order of the commits.
            ended, self._in_queued_transaction = self._in_queued_transaction, False
            try:
                super().set_autocommit(True, *args, **kwargs)
            finally:
                if ended:
                    self._queue.leave()
            return
        # Connecting may be slow, and others should not wait for it.
        self.ensure_connection()
        self._queue.enter()
        try:
            super().set_autocommit(False, *args, **kwargs)
        except BaseException:
            self._queue.leave()
            raise
        self._in_queued_transaction = True

    def commit(self) -> None:
        try:
            super().commit()
        except Error as error:
            self._queue.note_error(error)
            raise

    def close(self) -> None:
        """Closing ends a transaction too, and `atomic` then leaves autocommit alone."""
        try:
            super().close()
        finally:
            if self._in_queued_transaction:
                self._in_queued_transaction = False
                self._queue.leave()

    def _execute(self, execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
        if self._queue.is_held:
            try:
                return execute(sql, *rest)
            except Error as error:
                self._queue.note_error(error)
                raise
        if str(sql).lstrip()[:6].upper() in _WRITES:
            with self._queue.writing():
                return execute(sql, *rest)
        return execute(sql, *rest)
