"""Runs Daphne and the background tasks on one event loop."""

import contextlib
import gc
import logging
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import twisted_loop
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import quoteStringArgument
from twisted.web import http

from games import workers
from games.runtime.sockets.limits import MAX_FRAME_BYTES
from gomoku_site.asgi import application
from gomoku_site.serving import background_tasks, socket_limits, stopping
from gomoku_site.serving.http_limits import LimitedChannel
from gomoku_site.serving.pacing import PacedServer
from gomoku_site.serving.prompt_writes import PromptWrites
from gomoku_site.serving.tls import Certificate

logger = logging.getLogger(__name__)

_CHECK_SECONDS, _CHECKED_AT_A_TIME = 2, 25


class _SiteServer(PacedServer):
    def listen_success(self, port: object) -> object:
        super().listen_success(port)
        # Daphne drops the port, which is needed to stop listening.
        return port

    def timeout_checker(self) -> None:
        """Daphne looks at every connection at once, and moves would wait behind all the pings."""
        waiting = list(self.connections)
        for first in range(0, len(waiting), _CHECKED_AT_A_TIME):
            some = waiting[first : first + _CHECKED_AT_A_TIME]
            twisted_loop.call_later(_CHECK_SECONDS * first / len(waiting), self._check, some)
        twisted_loop.call_later(_CHECK_SECONDS, self.timeout_checker)

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()

    def kill_all_applications(self) -> object:
        logger.info("Stopping")
        drained = stopping.drain(
            self, before_sockets_close=lambda: background_tasks.cancel(*workers.WHILE_LISTENING)
        )
        return Deferred.fromFuture(twisted_loop.create_task(drained))


def run(
    address: str,
    port: int,
    certificate: Certificate | None,
    engine: bool,
    on_listening: Callable[[int], None],
) -> bool:
    """Serve until stopped. Returns False if the port could not be opened."""

    def start() -> None:
        server.http_factory.protocol = LimitedChannel
        server.ws_factory.protocol = socket_limits.LimitedSocket
        tasks = workers.IN_A_SERVER if engine else workers.IN_A_SERVER_WITHOUT_ENGINE
        background_tasks.start(twisted_loop, *tasks)
        twisted_loop.call_soon(on_listening, server.listening_addresses[0][1])

    _allow_many_files()
    PromptWrites(reactor, twisted_loop).install()
    socket_limits.skip_unread_logs()
    # HTTP/2 would be offered if its library happened to be installed, and would evade the limits.
    http.H2_ENABLED = False
    server = _SiteServer(
        application,
        endpoints=[_endpoint(address, port, certificate)],
        ready_callable=start,
        ping_timeout=socket_limits.PONG_SECONDS,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    # What was loaded at start-up lives for ever, so the collector need not visit it again.
    gc.freeze()
    # Every move waits for a collection, so the frequent ones are kept small, and full ones rare.
    gc.set_threshold(1000, 5, 400)
    # The thread that commits moves gives way at each query, and waits this long behind a page.
    sys.setswitchinterval(0.001)
    server.run()
    twisted_loop.run_until_complete(background_tasks.cancel_everything())
    return not server.abort_start


def _allow_many_files() -> None:
    """Each socket is an open file, and the usual soft limit is 1,024 or less."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit infinite, and refuses more than 10,240.
    wanted = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _endpoint(address: str, port: int, certificate: Certificate | None) -> str:
    common = f"port={port}:interface={address}:backlog=2048"
    if certificate is None:
        return f"tcp:{common}"
    chain, key = (
        quoteStringArgument(str(f)) for f in (certificate.chain_file, certificate.key_file)
    )
    # Twisted reads only the first certificate of `certKey`.
    rest = f":extraCertChain={chain}" if len(certificate.chain) > 1 else ""
    return f"ssl:{common}:certKey={chain}:privateKey={key}{rest}"
