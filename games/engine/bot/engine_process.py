"""An engine's process, as lines of text in and out. Nothing that it prints is trusted."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

_LONGEST_LINE = 4096
_LINES_KEPT = 100
_SECONDS_TO_END = 1
# Rapfi can drop a command that comes the instant after its move.
_SETTLE_SECONDS = 0.01


class EngineError(Exception):
    """The engine has crashed, is silent, or gave an answer that cannot be used."""


class EngineProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, command: Sequence[str]) -> "EngineProcess":
        environment = {name: value for name, value in os.environ.items() if name != "TOKEN"}
        pipe = asyncio.subprocess.PIPE
        try:
            # In a session of its own, so that a script which wraps the engine is stopped with it.
            process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True
            )
        except OSError as error:
            raise EngineError(f"cannot run {command[0]}: {error.strerror}") from None
        return cls(process)

    @property
    def has_exited(self) -> bool:
        return self._reader.done()

    def tell(self, *lines: str) -> None:
        assert self._process.stdin
        if not self._process.stdin.is_closing():
            self._process.stdin.write("".join(line + os.linesep for line in lines).encode())

    async def ask(self, lines: Sequence[str], pattern: str, seconds: float) -> str:
        """The first line in reply that fits the pattern. Others, such as banners, are skipped."""
        await asyncio.sleep(_SETTLE_SECONDS)
        while not self._lines.empty() and not self.has_exited:
            self._lines.get_nowait()
        if self.has_exited:
            raise EngineError("it has exited")
        self.tell(*lines)
        last = ""
        try:
            async with asyncio.timeout(seconds):
                while (line := await self._lines.get()) is not None:
                    if re.fullmatch(pattern, line, re.IGNORECASE | re.ASCII):
                        return line
                    last = f", after saying {line[:80]!r}"
        except TimeoutError:
            raise EngineError(f"it gave no answer in {seconds:.1f} s{last}") from None
        raise EngineError(f"it has exited{last}")

    async def stop(self, gently: bool = False) -> None:
        try:
            if gently:
                self.tell("END")
                await asyncio.wait([self._reader], timeout=_SECONDS_TO_END)
        finally:
            # An engine that ended long ago may have left its id to another program.
            if not self.has_exited:
                self._kill()
        # A child that has left the session could hold the pipes open for ever.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), _SECONDS_TO_END)
        self._reader.cancel()

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    async def _read(self) -> None:
        assert self._process.stdout
        unfinished = b""
        while chunk := await self._process.stdout.read(_LONGEST_LINE):
            *lines, unfinished = re.split(rb"[\r\n]", unfinished + chunk)
            unfinished = unfinished[:_LONGEST_LINE]
            for line in (raw.decode("utf-8-sig", "replace").strip() for raw in lines):
                if line and not line.upper().startswith(("MESSAGE", "DEBUG")):
                    if self._lines.qsize() >= _LINES_KEPT:
                        self._lines.get_nowait()
                    self._lines.put_nowait(line)
            # A full pipe never makes `read` wait, and the sockets need their turn.
            await asyncio.sleep(0)
        self._kill()
        self._lines.put_nowait(None)
