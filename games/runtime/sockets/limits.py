import time

MAX_MESSAGE_BYTES = 16 * 1024
"""A longer message gets an error."""

MAX_FRAME_BYTES = 128 * 1024
"""A longer one still is not even read: the server closes the socket."""

_BURST = 60
_PER_SECOND = 10


class MessageBudget:
    """A token bucket that can be overdrawn, to tell a hurried client from a flood."""

    def __init__(self) -> None:
        self._tokens = float(_BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._tokens = min(_BURST, self._tokens + (now - self._counted_at) * _PER_SECOND) - 1
        self._counted_at = now
        return self._tokens >= 0

    def refund(self) -> None:
        self._tokens += 1

    @property
    def flooded(self) -> bool:
        return self._tokens < -_BURST
