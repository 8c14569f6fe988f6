"""Notices when this process is overloaded, so that it turns new work away and games go on."""

import time

from prometheus_client import Histogram

from games.runtime.refusals import RefusedError

_SUSTAINED_SECONDS = 3
_RETRY_SECONDS = 10
_WAITS = Histogram("gomoku_queue_wait_seconds", "Time spent waiting for the database", ["queue"])


class Gauge:
    """High once every wait in a queue has been too long for some seconds. One stall is not that."""

    def __init__(self, name: str, tolerated_seconds: float) -> None:
        self._waits = _WAITS.labels(name)
        self._tolerated = tolerated_seconds
        self._slow_since: float | None = None
        self._noted_at = 0.0

    def note(self, waited: float) -> None:
        self._waits.observe(waited)
        now = time.monotonic()
        if waited <= self._tolerated:
            self._slow_since = None
        elif self._slow_since is None or not self._is_fresh:
            self._slow_since = now
        self._noted_at = now

    @property
    def is_high(self) -> bool:
        since = self._slow_since
        return since is not None and self._is_fresh and self._noted_at - since > _SUSTAINED_SECONDS

    @property
    def _is_fresh(self) -> bool:
        return time.monotonic() - self._noted_at < _SUSTAINED_SECONDS


turns, commands = Gauge("turns", tolerated_seconds=0.25), Gauge("commands", tolerated_seconds=2)


def is_overloaded() -> bool:
    return turns.is_high or commands.is_high


def require_capacity() -> None:
    if is_overloaded():
        raise RefusedError("busy", seconds=_RETRY_SECONDS)
