"""Loads the search in the background, since compiling it takes longer than a manager waits."""

import threading
from concurrent.futures import Future, wait
from functools import cache

from games.engine.player import searcher
from games.rules import Colour, Rule


def load() -> None:
    """Compile whatever is not in the cache yet."""
    searcher().set_position(Rule.FREESTYLE, 15, [], Colour.BLACK)


def is_loaded(within: float) -> bool:
    """Start loading if need be, and wait up to so many seconds. A failure is raised here."""
    done, _ = wait([_loading()], max(0, within))
    return any(future.result() for future in done)


@cache
def _loading() -> Future[bool]:
    future: Future[bool] = Future()

    def run() -> None:
        try:
            load()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(True)

    # A daemon, so that END need not wait. What has been compiled by then stays in the cache.
    threading.Thread(target=run, daemon=True).start()
    return future
