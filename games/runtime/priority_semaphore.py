import threading
from collections import deque


class PrioritySemaphore:
    """Admits a few threads at a time: urgent ones first, and otherwise in order of arrival."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._lock = threading.Lock()
        self._urgent: deque[threading.Event] = deque()
        self._ordinary: deque[threading.Event] = deque()

    @property
    def waiting(self) -> int:
        return len(self._urgent) + len(self._ordinary)

    def acquire(self, urgent: bool = False, seconds: float | None = None) -> bool:
        """Returns False if no place came free in time."""
        queue = self._urgent if urgent else self._ordinary
        with self._lock:
            if self._free:
                self._free -= 1
                return True
            queue.append(admitted := threading.Event())
        admitted.wait(seconds)
        with self._lock:
            if not admitted.is_set():
                queue.remove(admitted)
            return admitted.is_set()

    def release(self) -> None:
        """Hands the place straight on, so that a thread in a loop cannot take it again first."""
        with self._lock:
            if queue := self._urgent or self._ordinary:
                queue.popleft().set()
            else:
                self._free += 1
