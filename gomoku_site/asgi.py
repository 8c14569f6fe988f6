"""Pages and sockets. `gomoku serve` runs this together with the worker that it needs."""

import logging
import time
from typing import Any

import django

from games.routing import holding_deadlines, sockets
from gomoku_site.serving import metrics, static_files
from gomoku_site.serving.page_handler import PageHandler
from gomoku_site.serving.proxy import Scope, as_the_client_sent_it

logger = logging.getLogger("gomoku_site.requests")

django.setup(set_prefix=False)
_pages: Any = PageHandler()
_sockets: Any = sockets


async def application(scope: Scope, receive: Any, send: Any) -> None:
    scope = as_the_client_sent_it(scope)
    if scope["type"] == "websocket":
        logger.info("%s SOCKET %s", scope["client"][0], ascii(scope["path"]))
        await _sockets(scope, receive, send)
        return
    started = time.monotonic()

    async def send_and_record(message: dict[str, Any]) -> None:
        if status := message.get("status"):
            seconds = time.monotonic() - started
            metrics.requests.labels(f"{status // 100}xx").observe(seconds)
            request = scope["client"][0], scope["method"], ascii(scope["path"])
            logger.info("%s %s %s %d %.0f ms", *request, status, 1000 * seconds)
        await send(message)

    if static_files.has(scope["path"]):
        await static_files.serve(scope, send_and_record)
    else:
        with holding_deadlines(scope["method"], scope["path"]):
            await _pages(scope, receive, send_and_record)
