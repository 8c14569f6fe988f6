"""Events played out by chance, with nothing but the pure modules."""

import random

from games.tournaments.systems import swiss
from games.tournaments.systems.results import Meeting, Result, Scoring, cards

PLAYED = [Result.OPENER, Result.OPENER, Result.SECOND, Result.SECOND, Result.DRAW]
FORFEITS = [Result.OPENER_BY_FORFEIT, Result.SECOND_BY_FORFEIT, Result.DOUBLE_FORFEIT]


def entrants(players, meetings):
    by_player = cards(range(1, 2000), meetings)
    return [swiss.Player.of(player, by_player[player], Scoring()) for player in players]


def swiss_event(count, rounds, seed, mishaps=0.0):
    """With `mishaps`, that share of players miss a round, and of games are forfeited."""
    chance, meetings = random.Random(seed), []
    for number in range(1, rounds + 1):
        present = [p for p in range(1, count + 1) if chance.random() >= mishaps]
        pairs = swiss.pair(entrants(present, meetings)) if len(present) >= 2 else None
        if pairs is None:
            break
        for opener, second in pairs:
            result = chance.choice(FORFEITS if chance.random() < mishaps else PLAYED)
            meetings.append(Meeting(number, opener, second, result if second else Result.BYE))
    return meetings
