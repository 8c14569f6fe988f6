"""The background tasks of this process."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

logger = logging.getLogger(__name__)

Loop = Callable[[], Coroutine[Any, Any, None]]

_tasks: dict[Loop, asyncio.Task[None]] = {}


def start(event_loop: asyncio.AbstractEventLoop, *loops: Loop) -> None:
    for run in loops:
        _tasks[run] = event_loop.create_task(run(), name=f"{run.__module__}.{run.__name__}")
        _tasks[run].add_done_callback(_report)


def cancel(*loops: Loop) -> None:
    for run in loops:
        _tasks[run].cancel()


def all_running() -> bool:
    return bool(_tasks) and not any(task.done() for task in _tasks.values())


async def cancel_everything() -> None:
    """A commit under way is on a thread, for which the interpreter waits before it exits."""
    # A task cancels its own parts, whose clean-up a second cancel would cut short.
    cancel(*_tasks)
    await asyncio.sleep(0)
    # Twice, because a task may start another as it ends, or never finish cleaning up.
    for insist in (False, True):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            if insist or not task.cancelling():
                task.cancel()
        if others:
            await asyncio.wait(others, timeout=2)


def _report(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        logger.critical("%s has stopped", task.get_name(), exc_info=task.exception())
