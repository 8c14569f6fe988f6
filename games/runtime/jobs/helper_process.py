"""Calls one function in a new process, which then exits and so gives all its memory back."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_BYTES = 1024**3
_POLL_SECONDS = 0.1


class HelperError(Exception):
    """The process died, raised an exception, took too long or was stopped."""


def call(
    function: Callable[..., T],
    arguments: tuple[Any, ...],
    seconds: float,
    stop: threading.Event,
    awaited: bool = False,
) -> T:
    """The caller unpickles the answer while holding the GIL, so it should be of few objects.

    Work that a page has `awaited` yields to the server, but goes before other helpers.
    """
    # A forked process would inherit the listening socket and hold the port after a crash.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_answer, args=[theirs, 3 if awaited else 10], daemon=True)
    deadline = time.monotonic() + seconds
    with ours:
        with theirs:
            process.start()
        try:
            # Not among the process's arguments: `start` hangs if it dies before reading large ones.
            ours.send((function, arguments))
            while not ours.poll(_POLL_SECONDS):
                if stop.is_set():
                    raise HelperError("The helper process was stopped.")
                if time.monotonic() > deadline:
                    raise HelperError(f"The helper process took more than {seconds:g} s.")
            error, answer = ours.recv()
        except (EOFError, OSError):
            process.join(1)
            raise HelperError(f"The helper process died with status {process.exitcode}.") from None
        finally:
            process.kill()
            process.join()
    if error:
        raise HelperError(error)
    return answer  # type: ignore[no-any-return]


def serve_the_parent(niceness: int = 10) -> None:
    """Yield to the server, leave Ctrl+C to it, and exit when it is gone, however it died."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _answer(pipe: Any, niceness: int) -> None:
    serve_the_parent(niceness)
    # Other systems have no such limit, or do not enforce it.
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > _MOST_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, hard))
    function, arguments = pipe.recv()
    try:
        answer: tuple[str | None, Any] = None, function(*arguments)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        answer = f"{type(error).__name__} in {place.name}, line {place.lineno}: {error}", None
    pipe.send(answer)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
