"""The one way to write. Every transaction of this process waits here, and moves go first.

The database backends join the queue for each transaction and each lone INSERT, UPDATE or DELETE.
So a page, a session, the admin and a job cannot pass it by, and need no code to use it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

from games.runtime import overload
from games.runtime.priority_semaphore import PrioritySemaphore

_DEADLOCK = "40P01"
_LONGEST_WAIT_SECONDS = 20
ORDINARY_WRITERS_ON_POSTGRESQL = 3


class _Held(threading.local):
    depth = 0
    has_place = False


class WriteQueue:
    def __init__(self, places: int, urgent_needs_a_place: bool) -> None:
        self._places = PrioritySemaphore(places)
        self._urgent_needs_a_place = urgent_needs_a_place
        self._held = _Held()
        # Set in games.apps, because recovery from an outage needs the models.
        self.before_write: Callable[[], None] = lambda: None
        self.after_outage: Callable[[], None] = lambda: None

    @property
    def waiting(self) -> int:
        return self._places.waiting

    @property
    def is_held(self) -> bool:
        """Whether this thread is writing."""
        return self._held.depth > 0

    @contextmanager
    def writing(self, urgent: bool = False, asked_at: float | None = None) -> Iterator[None]:
        self.enter(urgent, asked_at)
        try:
            yield
        except Exception as error:
            self.note_error(error)
            raise
        finally:
            self.leave()

    def enter(self, urgent: bool = False, asked_at: float | None = None) -> None:
        """A thread that is already writing passes at once. `asked_at` is a monotonic time."""
        held = self._held
        if held.depth:
            held.depth += 1
            return
        asked_at = asked_at or time.monotonic()
        held.has_place = self._urgent_needs_a_place or not urgent
        if held.has_place and not self._places.acquire(urgent, _LONGEST_WAIT_SECONDS):
            raise OperationalError(f"No write could begin in {_LONGEST_WAIT_SECONDS} s.")
        held.depth = 1
        try:
            if not urgent:
                overload.commands.note(time.monotonic() - asked_at)
            self.before_write()
        except BaseException as error:
            self.note_error(error)
            self.leave()
            raise

    def leave(self) -> None:
        self._held.depth -= 1
        if not self._held.depth and self._held.has_place:
            self._places.release()

    def note_error(self, error: BaseException) -> None:
        if is_outage(error):
            self.after_outage()


def is_outage(error: BaseException) -> bool:
    """Whether the database is at fault, and not the request."""
    deadlock = getattr(error.__cause__, "sqlstate", None) == _DEADLOCK
    return isinstance(error, OperationalError | InterfaceError) and not deadlock


# SQLite has one writer. Its own lock is polled, and would let any waiting thread in next.
QUEUES = {
    "sqlite": WriteQueue(1, urgent_needs_a_place=True),
    "postgresql": WriteQueue(ORDINARY_WRITERS_ON_POSTGRESQL, urgent_needs_a_place=False),
}
