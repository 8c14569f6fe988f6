"""Lets only a few pages run at once.

Django gives each request a thread, and Python's threads take turns at one core. Sixty of them
would leave the thread that commits moves one turn in sixty.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation

from games.runtime.priority_semaphore import PrioritySemaphore
from games.runtime.refusals import RefusedError

Handler = Callable[[HttpRequest], HttpResponse]

_PAGES_AT_ONCE = 4
_MOST_WAITING = 1000
_LONGEST_WAIT_SECONDS = 30
_RETRY_SECONDS = 10
_slots = PrioritySemaphore(_PAGES_AT_ONCE)
_thread = threading.local()


def middleware(get_response: Handler) -> Handler:
    def in_a_slot(request: HttpRequest) -> HttpResponse:
        # A monitor asks whether the server works, and a queue is no sign that it does not.
        if request.path == "/healthz":
            return get_response(request)
        if _slots.waiting >= _MOST_WAITING or not _slots.acquire(seconds=_LONGEST_WAIT_SECONDS):
            return _busy(request)
        _thread.has_slot = True
        try:
            return get_response(request)
        finally:
            _thread.has_slot = False
            _slots.release()

    return in_a_slot


@contextmanager
def released() -> Iterator[None]:
    """For a view that waits for something slow. Others get its slot and connection meanwhile."""
    if not getattr(_thread, "has_slot", False) or connection.in_atomic_block:
        yield
        return
    if connection.settings_dict["OPTIONS"].get("pool"):
        connection.close()
    _thread.has_slot = False
    _slots.release()
    try:
        yield
    finally:
        _slots.acquire(urgent=True)
        _thread.has_slot = True


def _busy(request: HttpRequest) -> HttpResponse:
    """No template, because that would read the session and the user."""
    with translation.override(translation.get_language_from_request(request)):
        message = RefusedError("busy", seconds=_RETRY_SECONDS).message
    headers = {"Retry-After": str(_RETRY_SECONDS)}
    if request.get_preferred_type(["application/json", "text/html"]) == "text/html":
        return HttpResponse(message, "text/plain; charset=utf-8", 503, headers=headers)
    return JsonResponse({"code": "busy", "message": message}, status=503, headers=headers)
