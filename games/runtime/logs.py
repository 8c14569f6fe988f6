"""Keeps a fault that repeats from flooding the log."""

import logging
import math
import time

from games.runtime.write_queue import is_outage

logger = logging.getLogger(__name__)

_QUIET_SECONDS = 60
_OUTAGE_LOG_SECONDS = 10
_quiet_until = 0.0


class OnceAMinute(logging.Filter):
    """For a retry loop's logger: each complaint passes once a minute, as one line."""

    def __init__(self) -> None:
        super().__init__()
        self._passed_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now = time.monotonic()
        if now - self._passed_at.get(record.msg, -math.inf) < _QUIET_SECONDS:
            return False
        self._passed_at[record.msg] = now
        if record.exc_info:
            record.msg, record.args = f"{record.getMessage()}: {record.exc_info[1]!r}", ()
            record.exc_info = None
        return True


def log_failure(what: str, error: Exception) -> None:
    """An outage fails everything many times a second, so it gets only a line now and then."""
    global _quiet_until
    if not is_outage(error):
        logger.error("%s", what, exc_info=error)
    elif time.monotonic() > _quiet_until:
        _quiet_until = time.monotonic() + _OUTAGE_LOG_SECONDS
        logger.warning("%s: %s", what, " ".join(str(error).split()))
