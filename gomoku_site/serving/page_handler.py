import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponseBase

_LOOP_ROUNDS_BETWEEN_REQUESTS = 3
_MOST_SPARE_THREADS = 8
_PAGES_AT_ONCE, _LONGEST_TURN_SECONDS = 2, 0.05


class PageHandler(ASGIHandler):
    """Runs a request's middleware and view in one call, so that a request once begun is finished.

    Django's own handler abandons the middleware when the browser hangs up, as it does on a second
    click. An account would then be made, and the session that logs in to it never saved.
    """

    def __init__(self) -> None:
        super().__init__()
        self._beginning = asyncio.Lock()
        self._turns = asyncio.Semaphore(_PAGES_AT_ONCE)
        self._spare_threads: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The loop waits for a thread to start. A crowd's requests begin one at a time, so that it
        # reads and sends moves in between.
        async with self._beginning:
            for _ in range(0 if self._spare_threads else _LOOP_ROUNDS_BETWEEN_REQUESTS):
                await asyncio.sleep(0)
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        end_turn = await self._take_turn()
        with self._thread() as thread:
            async with ThreadSensitiveContext(executor=thread):
                response = await sync_to_async(self._respond)(scope, body)
                end_turn()
                if response.streaming:
                    await self._stream(response, receive, send)
                else:
                    await self.send_response(response, send)

    async def _take_turn(self) -> Callable[[], None]:
        """Python runs one thread at a time, so more pages at once would only crowd out the moves.

        A turn also ends by itself, because a slow request is most likely waiting for something.
        """
        await self._turns.acquire()
        ended = asyncio.get_running_loop().create_future()
        ended.add_done_callback(lambda _: self._turns.release())
        timer = asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, ended.cancel)

        def end() -> None:
            timer.cancel()
            ended.cancel()

        return end

    @contextmanager
    def _thread(self) -> Iterator[ThreadPoolExecutor]:
        """One that is not kept ends once it is idle. After a cancellation it may still be busy."""
        spare = self._spare_threads
        thread = spare.pop() if spare else ThreadPoolExecutor(1, "page")
        yield thread
        if len(spare) < _MOST_SPARE_THREADS:
            spare.append(thread)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        # Daphne takes the root path from a header, which any client can send.
        request, response = self.create_request({**scope, "root_path": ""}, body)
        if request is not None:
            response = self.get_response(request)
        assert response is not None
        if not response.streaming:
            # A failure may have left a query half read.
            if response.status_code < 500:
                getattr(connection, "hand_on", lambda: None)()
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        async def send_until_they_leave() -> None:
            with suppress(asyncio.CancelledError):
                await self.send_response(response, send)

        sending = asyncio.create_task(send_until_they_leave())
        leaving = asyncio.create_task(receive())
        leaving.add_done_callback(lambda _: sending.cancel())
        try:
            await sending
        finally:
            leaving.cancel()
            await sync_to_async(response.close)()
