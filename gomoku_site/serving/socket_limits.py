"""Bounds what a WebSocket client can make the server hold, in either direction."""

import time

from autobahn.websocket import protocol as autobahn
from daphne.ws_protocol import WebSocketProtocol

from games.runtime.arrivals import arrival_time

PING_SECONDS = 5
PONG_SECONDS = 15
# Over twice what a flood is allowed before the consumer closes it.
_MOST_WAITING = 256


def skip_unread_logs() -> None:
    """Autobahn lays out all its options for each new socket, for a log that is thrown away."""
    vars(autobahn)["pformat"] = type


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]  # Daphne has no types.
    """Only the answer to a ping shows that a client reads, so nothing else counts as life."""

    autoPingRestartOnAnyTraffic = False
    _pinged_at = 0.0
    _was_closed = False

    def dataReceived(self, data: bytes) -> None:
        """As Autobahn's, which first colours a line for that same log."""
        self._dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        """As Daphne's, with the time of arrival, since the message may wait behind others."""
        if not self.muted and self.application_queue.qsize() < _MOST_WAITING:
            content = {"bytes": payload} if isBinary else {"text": payload.decode()}
            self.application_queue.put_nowait(
                {"type": "websocket.receive", "arrived_at": arrival_time(), **content}
            )

    def check_timeouts(self) -> None:
        now = time.time()
        # Daphne pings when `last_ping` is old, but moves it on with each message received.
        self.last_ping = now
        super().check_timeouts()
        if self.state == self.STATE_OPEN:
            due = now - max(self._pinged_at, self.socket_opened) > PING_SECONDS
            if due and not self.autoPingPending:
                self._pinged_at = now
                self._sendAutoPing()
        elif self.state == self.STATE_CLOSED:
            # A polite close waits for the client to read what is left, which it may never do.
            if self._was_closed and "disconnected" not in self.server.connections[self]:
                self.transport.abortConnection()
            self._was_closed = True
