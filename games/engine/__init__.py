"""The computer player. It imports only the rules, so it runs in a process without Django."""

import random
from dataclasses import dataclass

from games.engine import classic, openings
from games.rules.actions import Action
from games.rules.match import Match

LEVELS = range(1, 2)


@dataclass(frozen=True)
class Turn:
    rule: str
    size: int
    opening: str
    actions: list[str]


def choose_action(turn: Turn) -> Action:
    match, chance = Match(turn.size, turn.rule, turn.opening, turn.actions), random.Random()
    return openings.act(match, chance) if match.step else classic.choose(match.board, chance)
