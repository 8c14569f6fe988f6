"""Lets the event loop watch more than 512 sockets on Windows.

Twisted needs asyncio's selector loop, and the only selector there is `select()`, which raises
ValueError when it is given more. That would end the server at about 65 browsers.
"""

import itertools
import selectors
from collections.abc import Callable, Collection

_BATCH = 512
# Only one batch can be waited on, so this is how late the others' sockets can be noticed.
_WAIT_SECONDS = 0.005

Ready = tuple[list[int], list[int], list[int]]


class BatchedSelector(selectors.SelectSelector):
    def _select(
        self, readers: Collection[int], writers: Collection[int], _: object, timeout: float | None
    ) -> Ready:
        select: Callable[..., Ready] = super()._select  # type: ignore[misc]  # It has no stub.
        if max(len(readers), len(writers)) <= _BATCH:
            return select(readers, writers, [], timeout)
        ready: Ready = ([], [], [])
        none: list[int] = []
        first, *others = itertools.zip_longest(_batches(readers), _batches(writers), fillvalue=none)
        wait = _WAIT_SECONDS if timeout is None else min(timeout, _WAIT_SECONDS)
        for batch in [*others, first]:
            may_wait = batch is first and not any(ready)
            readable, writable, _ = select(*batch, [], wait if may_wait else 0)
            ready[0].extend(readable)
            ready[1].extend(writable)
        return ready


def install() -> None:
    """Call it before importing Daphne's server, which makes the loop as it is imported."""
    if selectors.DefaultSelector is selectors.SelectSelector:  # type: ignore[comparison-overlap]
        selectors.DefaultSelector = BatchedSelector  # type: ignore[misc,assignment]


def _batches(sockets: Collection[int]) -> list[list[int]]:
    # Lowest first: the socket by which other threads wake the loop is among the earliest made.
    ordered = sorted(sockets)
    return [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
