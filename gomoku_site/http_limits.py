"""Bounds a request's size and pace. Daphne alone would buffer any body, however slowly it came."""

import json
from typing import Any

from twisted.web.http import HTTPChannel

PATIENCE_SECONDS = 30
# A body earns that much time again with each so many bytes: about 1 KB a second.
_PROGRESS_BYTES = 32 * 1024
_MEGABYTE = 1024 * 1024
# The uploads have room for the rest of their form, which explains a near miss better than a 413.
BODY_LIMITS = {b"/accounts/settings/": 21 * _MEGABYTE, b"/import/": 3 * _MEGABYTE}
_OTHER_BODY_LIMIT = _MEGABYTE


class LimitedChannel(HTTPChannel):  # type: ignore[misc]  # Twisted is not followed.
    _refused = False
    _abortingCall: Any

    def connectionMade(self) -> None:
        self.timeOut, self.abortTimeout = PATIENCE_SECONDS, None
        super().connectionMade()

    def resetTimeout(self) -> None:
        """Twisted calls this for every byte, so a trickle would hold a connection for ever."""

    def allHeadersReceived(self) -> None:
        self._limit = BODY_LIMITS.get(self._path.partition(b"?")[0], _OTHER_BODY_LIMIT)
        self._received = 0
        # Django parses forms. Twisted would do it too, in memory and on the event loop.
        self.requests[-1]._parsePOSTFormSubmission = False
        if (self.length or 0) > self._limit:
            self._refuse()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if not self._refused and not self._handlingRequest:
            before, self._received = self._received, self._received + len(data)
            if self.length is None and self._received > self._limit:
                self._refuse()
            elif self._received // _PROGRESS_BYTES > before // _PROGRESS_BYTES:
                super().resetTimeout()
        if not self._refused:
            super().rawDataReceived(data)

    def loseConnection(self) -> None:
        # A polite close waits for the client to read what is left, which it may never do.
        if self._abortingCall is None:
            self._abortingCall = self.callLater(PATIENCE_SECONDS, self.forceAbortClient)
        super().loseConnection()

    def _refuse(self) -> None:
        """The rest is discarded until the time-out: closing now could destroy the reply unread."""
        self._refused = True
        kind, text = "text/plain", f"The request is over {self._limit // _MEGABYTE} MB."
        if self._path.startswith(b"/api/"):
            kind, text = "application/json", json.dumps({"code": "too_large", "message": text})
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            f"Content-Type: {kind}\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )
