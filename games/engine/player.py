"""Takes the computer's turn in a match, at any level."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from games.engine import classic, levels
from games.rules.actions import Action
from games.rules.match import Match

if TYPE_CHECKING:
    from games.engine.searcher import Searcher


@dataclass(frozen=True)
class Turn:
    rule: str
    size: int
    opening: str
    actions: list[str]
    level: int
    seconds: float


@cache
def searcher() -> "Searcher":
    """This process's search, compiled or loaded on first use. Level 1 never waits for that."""
    from games.engine.searcher import Searcher

    return Searcher()


def choose_action(turn: Turn, cancelled: Callable[[], bool] = lambda: False) -> Action:
    started = time.monotonic()
    match, chance = Match(turn.size, turn.rule, turn.opening, turn.actions), random.Random()
    if turn.level == levels.GENTLEST and match.step is None:
        return classic.choose_gently(match.board, chance)
    if turn.level <= levels.CLASSIC:
        return classic.act(match, chance)

    from games.engine import openings
    from games.engine.searcher import Budget

    engine = searcher()
    engine.set_board(match.board)
    engine.start_turn(turn.level)
    # Loading the search, in a new process, may not use up the whole turn.
    seconds = max(turn.seconds / 4, turn.seconds - (time.monotonic() - started))
    budget = Budget.at_level(turn.level, seconds, chance, cancelled)
    return openings.act(engine, match, budget, chance)
