"""Turns that arrive while a commit is being written wait for the next one, and share it."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from itertools import islice

from django.utils import timezone

from games.play.commands.moves import Play, play_all
from games.runtime import arrivals, database, overload
from games.runtime.loops import in_background
from games.runtime.write_queue import is_outage

_MOST_IN_A_COMMIT = 100


class TurnQueue:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Play, asyncio.Future[Exception | None], float]] = deque()
        self._draining = False

    async def play(self, play: Play) -> None:
        """Returns once the turn is committed."""
        outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        received_at = arrivals.request_arrived_at.get() or timezone.now()
        self._waiting.append((play._replace(received_at=received_at), outcome, time.monotonic()))
        if not self._draining:
            self._draining = True
            in_background(self._drain())
        if error := await outcome:
            raise error

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch = list(islice(self._waiting, _MOST_IN_A_COMMIT))
                for error in await _commit([play for play, _, _ in batch]):
                    _, outcome, _ = self._waiting.popleft()
                    if not outcome.cancelled():
                        outcome.set_result(error)
                overload.turns.note(time.monotonic() - batch[0][2])
        finally:
            self._draining = False


async def _commit(plays: Sequence[Play]) -> Sequence[Exception | None]:
    """The outcomes of those that were tried: `play_all` stops after a move that ends a game."""
    try:
        return await database.run_first(play_all, plays)
    except Exception as error:
        if len(plays) == 1 or is_outage(error):
            return [error] * len(plays)
    # One at a time, so that a fault in one game costs no other its move.
    return [(await _commit([play]))[0] for play in plays]


turns = TurnQueue()
