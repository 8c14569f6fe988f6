"""An arena pairs whoever is free, and rewards a run of wins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.tournaments.systems.matching import Openings, cheapest_pairs, first_opens
from games.tournaments.systems.results import CardRow, Outcome, Pair, Scoring

_WINS_FOR_A_STREAK = 2
_NEAR = 16
_MET_BEFORE, _SECOND_WAITED = 4, 100


class Player(NamedTuple):
    id: int
    card: Sequence[CardRow]
    seconds_waited: int


def points(card: Sequence[CardRow], scoring: Scoring) -> Iterator[float]:
    """For each game. After two wins in a row points are doubled, until a game is not won."""
    for row, wins_before in zip(card, _runs_of_wins(card), strict=False):
        doubled = wins_before >= _WINS_FOR_A_STREAK and row.outcome.was_played
        yield scoring.points(row.outcome) * (2 if doubled else 1)


def is_on_a_streak(card: Sequence[CardRow]) -> bool:
    return [*_runs_of_wins(card)][-1] >= _WINS_FOR_A_STREAK


def pair(free_by_rank: Sequence[Player], allow_rematch: bool) -> list[Pair]:
    """Neighbours in the standings. If one is left over, it is the one who has waited least."""
    players = free_by_rank
    met = [[row.opponent for row in player.card] for player in players]
    costs = [
        (
            a,
            b,
            b - a + _MET_BEFORE * met[a].count(second.id)
            - _SECOND_WAITED * (first.seconds_waited + second.seconds_waited),
        )
        for a, first in enumerate(players)
        for b, second in enumerate(players[a + 1 : a + 1 + _NEAR], a + 1)
        if allow_rematch or not (met[a][-1:] == [second.id] or met[b][-1:] == [first.id])
    ]  # fmt: skip
    pairs: list[Pair] = []
    for board, (a, b) in enumerate(cheapest_pairs(len(players), costs)):
        first, second = players[a], players[b]
        opens = first_opens(Openings.of(first.card), Openings.of(second.card), board % 2 == 0)
        pairs.append((first.id, second.id) if opens else (second.id, first.id))
    return pairs


def _runs_of_wins(card: Sequence[CardRow]) -> Iterator[int]:
    """Before each game, and after the last. A win by forfeit neither adds to a run nor ends it."""
    run = 0
    yield run
    for row in card:
        if row.outcome is not Outcome.FORFEIT_WIN:
            run = run + 1 if row.outcome is Outcome.WIN else 0
        yield run
