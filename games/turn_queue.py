"""Turns that arrive while a commit is being written wait for the next one, and share it."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence

from django.utils import timezone

from games import database, pressure
from games.commands.moves import Play, play_all
from games.loops import in_background
from games.write_queue import is_outage

_MOST_IN_A_COMMIT = 100


class TurnQueue:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Play, asyncio.Future[Exception | None], float]] = deque()
        self._draining = False

    async def play(self, play: Play) -> None:
        """Returns once the turn is committed."""
        outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        play = play._replace(received_at=timezone.now())
        self._waiting.append((play, outcome, time.monotonic()))
        if not self._draining:
            self._draining = True
            in_background(self._drain())
        if error := await outcome:
            raise error

    async def _drain(self) -> None:
        try:
            while self._waiting:
                count = min(len(self._waiting), _MOST_IN_A_COMMIT)
                plays, outcomes, arrivals = zip(
                    *(self._waiting.popleft() for _ in range(count)), strict=True
                )
                for outcome, error in zip(outcomes, await _commit(plays), strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(error)
                pressure.turns.note(time.monotonic() - arrivals[0])
        finally:
            self._draining = False


async def _commit(plays: Sequence[Play]) -> Sequence[Exception | None]:
    try:
        return await database.run_first(play_all, plays)
    except Exception as error:
        if len(plays) == 1 or is_outage(error):
            return [error] * len(plays)
    # One at a time, so that a fault in one game costs no other its move.
    return [(await _commit([play]))[0] for play in plays]


turns = TurnQueue()
