import logging
import math
import time

_QUIET_SECONDS = 60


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
