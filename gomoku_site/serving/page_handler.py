import asyncio
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpRequest, HttpResponseBase

_LOOP_ROUNDS_BETWEEN_REQUESTS = 3


class PageHandler(ASGIHandler):
    """Runs a request's middleware and view on one thread, so that a request once begun is finished.

    Django's own handler abandons the middleware when the browser hangs up, as it does on a second
    click. An account would then be made, and the session that logs in to it never saved.
    """

    _beginning = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Each request starts a thread, for which the loop waits. A crowd's begin one at a time,
        # so that the loop reads and sends moves in between.
        async with self._beginning:
            for _ in range(_LOOP_ROUNDS_BETWEEN_REQUESTS):
                await asyncio.sleep(0)
        await super().__call__(scope, receive, send)

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        # A stream has more to read, and a failure may have left a query half read.
        if not response.streaming and response.status_code < 500:
            getattr(connection, "hand_on", lambda: None)()
        return response
