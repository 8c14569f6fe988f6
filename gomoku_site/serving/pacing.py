"""Makes a streamed response wait for its reader. Daphne alone would buffer all that is unread."""

import asyncio
from typing import Any

from daphne.server import Server

_STALLED_SECONDS = 60


class _Gate(asyncio.Event):
    """A Twisted producer: the transport shuts it while its buffer is full."""

    pauseProducing = asyncio.Event.clear  # noqa: N815
    resumeProducing = stopProducing = asyncio.Event.set  # noqa: N815


class PacedServer(Server):  # type: ignore[misc]  # Daphne has no types.
    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if not message.get("more_body") or getattr(protocol, "channel", None) is None:
            await super().handle_reply(protocol, message)
            return
        gate = _Gate()
        gate.set()
        protocol.registerProducer(gate, True)
        try:
            await super().handle_reply(protocol, message)
            async with asyncio.timeout(_STALLED_SECONDS):
                await gate.wait()
        except TimeoutError:
            protocol.transport.abortConnection()
        finally:
            if getattr(protocol, "channel", None) is not None:
                protocol.unregisterProducer()
