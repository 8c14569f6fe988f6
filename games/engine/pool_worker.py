"""What runs in a process of the site's engine pool."""

import multiprocessing
import os
import signal
import threading
from typing import Any

from games.engine import player
from games.rules.actions import Action

_cancelled: Any = None


def initialise(cancelled: Any) -> None:
    """Yield to the server, leave Ctrl+C to it, and exit when it is gone, however it died."""
    global _cancelled
    _cancelled = cancelled
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def warm_up() -> None:
    player.choose_action(player.Turn("freestyle", 15, "free", ["h8"], level=2, seconds=0.1))


def think(turn: player.Turn, ticket: int) -> Action:
    return player.choose_action(turn, lambda: bool(_cancelled[ticket]))


def analyse(method: str, arguments: tuple[Any, ...], ticket: int) -> Any:
    """Call a method of `Analyst`, which is named so that the server need not import the search."""
    from games.engine.analyst import Analyst

    return getattr(Analyst(player.searcher(), lambda: bool(_cancelled[ticket])), method)(*arguments)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)
