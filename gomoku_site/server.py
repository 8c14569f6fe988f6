"""Runs Daphne and the background tasks on one event loop."""

import asyncio
import gc
from collections.abc import Callable

from daphne.server import twisted_loop
from twisted.internet.endpoints import quoteStringArgument

from games.consumers import heartbeat, lobby_feed
from games.consumers.limits import MAX_FRAME_BYTES
from games.hub import hub
from games.worker import computer, deadlines, pairing, pulse, study
from gomoku_site.asgi import application
from gomoku_site.pacing import PacedServer
from gomoku_site.tls import Certificate


def run(
    address: str, port: int, certificate: Certificate | None, on_listening: Callable[[int], None]
) -> bool:
    """Serve until stopped. Returns False if the port could not be opened."""
    tasks: list[asyncio.Task[None]] = []

    def start() -> None:
        jobs = (
            hub.run,
            pulse.run,
            deadlines.run,
            computer.run,
            study.run,
            pairing.run,
            heartbeat.run,
            lobby_feed.run,
        )
        tasks.extend(twisted_loop.create_task(job()) for job in jobs)
        twisted_loop.call_soon(on_listening, server.listening_addresses[0][1])

    server = PacedServer(
        application,
        endpoints=[_endpoint(address, port, certificate)],
        ready_callable=start,
        ping_interval=5,
        ping_timeout=15,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
    )
    # What was loaded at start-up lives for ever, so the collector need not visit it again.
    gc.freeze()
    server.run()
    for task in tasks:
        task.cancel()
    if tasks:
        twisted_loop.run_until_complete(asyncio.wait(tasks, timeout=5))
    return not server.abort_start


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
