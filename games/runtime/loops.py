import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from games.runtime.events import Event
from games.runtime.hub import hub
from games.runtime.logs import log_failure

logger = logging.getLogger(__name__)


_background: set[asyncio.Task[None]] = set()


async def repeat(
    step: Callable[[], Awaitable[float | None]], seconds: float, wake_on: str | None = None
) -> None:
    """Run `step` for ever, whatever it raises.

    It runs again after `seconds`, or after the shorter wait that it returns, or as soon as this
    process publishes on the topic `wake_on`. Other servers run the same loop for their own work,
    and if they woke this one too, its cost would grow with the whole site's.
    """
    woken = asyncio.Event()

    async def wake(event: Event) -> None:
        woken.set()

    if wake_on:
        hub.subscribe_here(wake_on, wake)
    while True:
        woken.clear()
        try:
            wait = await step()
        except Exception as error:
            module = (step.func if isinstance(step, partial) else step).__module__
            log_failure(f"{module} failed and will run again", error)
            wait = None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds if wait is None else min(wait, seconds)):
                await woken.wait()


def in_background(job: Coroutine[Any, Any, None]) -> None:
    # The loop holds only a weak reference to a task.
    task = asyncio.create_task(job)
    _background.add(task)
    task.add_done_callback(_forget)


def _forget(task: asyncio.Task[None]) -> None:
    _background.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed", exc_info=task.exception())
