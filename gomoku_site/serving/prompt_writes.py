"""Writes to a socket in the loop's next round, and asks the selector only if it is then full.

Twisted always asks first, which adds two system calls to each message.
"""

import asyncio
from typing import Any

from twisted.python.log import callWithLogger


class PromptWrites:
    def __init__(self, reactor: Any, loop: asyncio.AbstractEventLoop) -> None:
        self._reactor, self._loop = reactor, loop
        self._watch, self._stop_watching = reactor.addWriter, reactor.removeWriter
        self._due: dict[Any, None] = {}

    def install(self) -> None:
        self._reactor.addWriter, self._reactor.removeWriter = self._add, self._remove

    def _add(self, transport: Any) -> None:
        if not self._due:
            self._loop.call_soon(self._write)
        self._due[transport] = None

    def _remove(self, transport: Any) -> None:
        """A transport calls this once it has written everything, or is closed."""
        self._due.pop(transport, None)
        self._stop_watching(transport)

    def _write(self) -> None:
        for transport in list(self._due):
            if transport in self._due:
                # It catches what one connection raises, which would otherwise silence them all.
                callWithLogger(transport, self._reactor._readOrWrite, transport, False)
        unfinished, self._due = self._due, {}
        for transport in unfinished:
            self._watch(transport)
