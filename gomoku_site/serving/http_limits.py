"""Bounds a request's size and pace. Daphne alone would buffer any body, however slowly it came."""

import json
from typing import Any

from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _
from twisted.web.http import HTTPChannel

PATIENCE_SECONDS = 30
# A body earns that much time again with each so many bytes: about 1 KB a second.
_PROGRESS_BYTES = 32 * 1024
_MEGABYTE = 1024 * 1024
# The uploads have room for the rest of their form, which explains a near miss better than a 413.
BODY_LIMITS = {
    b"/accounts/settings/": 21 * _MEGABYTE,
    b"/admin/accounts/sitesettings/": 21 * _MEGABYTE,
    b"/import/": 11 * _MEGABYTE,
    b"/studies/new/": 11 * _MEGABYTE,
}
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
            self._refuse("413 Content Too Large", "too_large")
        elif not self._is_readable():
            self._refuse("400 Bad Request", "parse_error")
        else:
            super().allHeadersReceived()

    def allContentReceived(self) -> None:
        if self._refused:
            self.setRawMode()
        else:
            super().allContentReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if not self._refused and not self._handlingRequest:
            before, self._received = self._received, self._received + len(data)
            if self.length is None and self._received > self._limit:
                self._refuse("413 Content Too Large", "too_large")
            elif self._received // _PROGRESS_BYTES > before // _PROGRESS_BYTES:
                super().resetTimeout()
        if not self._refused:
            super().rawDataReceived(data)

    def loseConnection(self) -> None:
        # A polite close waits for the client to read what is left, which it may never do.
        if self._abortingCall is None:
            self._abortingCall = self.callLater(PATIENCE_SECONDS, self.forceAbortClient)
        super().loseConnection()

    def _header(self, name: str) -> str:
        values = self.requests[-1].requestHeaders.getRawHeaders(name.encode(), [])
        return b",".join(values).decode("latin1")

    def _is_readable(self) -> bool:
        """Daphne and Django fail on these before any middleware could answer."""
        try:
            parse_header_parameters(self._header("content-type"))
        except (LookupError, ValueError):
            return False
        decoded_as_ascii = self._header("daphne-root-path") + self._header("sec-websocket-protocol")
        return bool(self._path.isascii()) and decoded_as_ascii.isascii()

    def _refuse(self, status: str, code: str) -> None:
        """The rest is discarded until the time-out: closing now could destroy the reply unread."""
        self._refused = True
        reader = HttpRequest()
        reader.COOKIES = parse_cookie(self._header("cookie"))
        reader.META["HTTP_ACCEPT_LANGUAGE"] = self._header("accept-language")
        with translation.override(translation.get_language_from_request(reader)):
            advice = _("The site could not read that request. Go back and try again.")
            if code == "too_large":
                advice = _("The request is over %(mb)d MB.") % {"mb": self._limit // _MEGABYTE}
            if self._path.startswith(b"/api/") or self._header("accept") == "application/json":
                kind, text = "application/json", json.dumps({"code": code, "message": advice})
            else:
                page = render_to_string(f"{status[:3]}.html", {"advice": advice})
                kind, text = "text/html; charset=utf-8", page
        body = text.encode()
        self.transport.write(
            f"HTTP/1.1 {status}\r\nConnection: close\r\n"
            f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
