"""A clean stop. Daphne's own cancels work in flight, and fails on a connection that has none."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

from games.runtime.sockets.base import Close

_PAGE_SECONDS = 5
# Short, because clocks are charged for this time and nobody can move in it.
_COMMAND_SECONDS = 2
_GOODBYE_SECONDS = 0.5


async def drain(server: Server, before_sockets_close: Callable[[], None]) -> None:
    for listener in server.listeners:
        listener.addCallback(lambda port: port.stopListening())
    # Games go on meanwhile.
    await _until(lambda: all(map(_is_socket, _at_work(server))), _PAGE_SECONDS)
    before_sockets_close()
    sockets = [protocol for protocol in server.connections if _is_socket(protocol)]
    for socket in sockets:
        # Behind what the client has sent already, so that all of that is acted on.
        socket.muted = True
        socket.application_queue.put_nowait({"type": "websocket.disconnect", "code": 1001})
    await _until(lambda: not any(map(_is_socket, _at_work(server))), _COMMAND_SECONDS)
    for socket in sockets:
        if socket.state == socket.STATE_OPEN:
            socket.serverClose(Close.RECONNECT.value)
    await _until(lambda: all(s.state != s.STATE_CLOSING for s in sockets), _GOODBYE_SECONDS)


def _is_socket(protocol: Any) -> bool:
    return isinstance(protocol, WebSocketProtocol) and hasattr(protocol, "application_queue")


def _at_work(server: Server) -> list[Any]:
    return [
        protocol
        for protocol, details in server.connections.items()
        if (task := details.get("application_instance")) and not task.done()
    ]


async def _until(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        await asyncio.sleep(0.02)
        if condition() or time.monotonic() > deadline:
            return
