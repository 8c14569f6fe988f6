import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from games.runtime.hub import Event, hub
from games.runtime.write_queue import is_outage

logger = logging.getLogger(__name__)

_OUTAGE_LOG_SECONDS = 10

_quiet_until = 0.0
_background: set[asyncio.Task[None]] = set()


async def repeat(
    step: Callable[[], Awaitable[float | None]], seconds: float, wake_on: str | None = None
) -> None:
    """Run `step` for ever, whatever it raises.

    It runs again after `seconds`, or after the shorter wait that it returns, or as soon as
    something is published on the topic `wake_on`.
    """
    woken = asyncio.Event()

    async def wake(event: Event) -> None:
        woken.set()

    if wake_on:
        hub.subscribe(wake_on, wake)
    while True:
        woken.clear()
        try:
            wait = await step()
        except Exception as error:
            log_failure(f"{step.__module__} failed and will run again", error)
            wait = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds if wait is None else min(wait, seconds)):
                await woken.wait()


def log_failure(what: str, error: Exception) -> None:
    """An outage fails everything many times a second, so it gets only a line now and then."""
    global _quiet_until
    if not is_outage(error):
        logger.error("%s", what, exc_info=error)
    elif time.monotonic() > _quiet_until:
        _quiet_until = time.monotonic() + _OUTAGE_LOG_SECONDS
        logger.warning("%s: %s", what, " ".join(str(error).split()))


def in_background(job: Coroutine[Any, Any, None]) -> None:
    # The loop holds only a weak reference to a task.
    task = asyncio.create_task(job)
    _background.add(task)
    task.add_done_callback(_forget)


def _forget(task: asyncio.Task[None]) -> None:
    _background.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed", exc_info=task.exception())
