"""Swiss pairing by maximum-weight matching. It is close to FIDE's Dutch system, but is not it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.tournaments.systems.matching import Openings, cheapest_pairs, first_opens
from games.tournaments.systems.results import CardRow, Outcome, Pair, Scoring

# Each of these costs more than all the later ones together can.
_BOTH_OVERDUE, _BYE_SCORE, _SCORE_GAP, _SAME_CLAIM = 10**28, 10**22, 10**12, 10**7
# In a large field only likely opponents are tried at first, which is many times faster.
_LARGE_FIELD, _NEAR = 128, 16


class Player(NamedTuple):
    id: int
    half_points: int
    opponents: frozenset[int]
    openings: Openings
    had_bye: bool
    won_by_forfeit: bool

    @classmethod
    def of(cls, player_id: int, card: Sequence[CardRow], scoring: Scoring) -> "Player":
        outcomes = [row.outcome for row in card]
        return cls(
            player_id,
            round(2 * sum(map(scoring.points, outcomes))),
            frozenset(row.opponent for row in card if row.opponent is not None),
            Openings.of(card),
            had_bye=Outcome.BYE in outcomes or Outcome.REQUESTED_BYE in outcomes,
            won_by_forfeit=Outcome.FORFEIT_WIN in outcomes,
        )


def pair(by_seed: Sequence[Player]) -> list[Pair] | None:
    """Top board first and the bye last, or None if that would take a rematch or a second bye."""
    players = sorted(by_seed, key=lambda player: -player.half_points)
    count = len(players)
    for near in (_NEAR, count) if count > _LARGE_FIELD else (count,):
        costs = [*_game_costs(players, near), *(_bye_costs(players) if count % 2 else ())]
        matching = cheapest_pairs(count + count % 2, costs)
        if 2 * len(matching) >= count:
            games = [(players[a], players[b]) for a, b in matching if b < count]
            byes: list[Pair] = [(players[a].id, None) for a, b in matching if b == count]
            return [_with_opener_first(*game, board) for board, game in enumerate(games)] + byes
    return None


def _game_costs(players: Sequence[Player], near: int) -> Iterator[tuple[int, int, int]]:
    group_sizes = Counter(player.half_points for player in players)
    claims = [player.openings.claim for player in players]
    for a, first in enumerate(players):
        # The top half of those with equal points meets the bottom half.
        half = group_sizes[first.half_points] // 2
        for b in {*range(a + 1, a + near + 1), *range(a + half - near, a + half + near + 1)}:
            if not a < b < len(players) or players[b].id in first.opponents:
                continue
            gap = first.half_points - players[b].half_points
            clash = min(abs(claims[a]), abs(claims[b])) if claims[a] * claims[b] > 0 else 0
            cost = _SCORE_GAP * gap**2 + (b - a if gap else abs(b - a - half))
            yield a, b, cost + (_BOTH_OVERDUE if clash == 3 else _SAME_CLAIM * clash)


def _bye_costs(players: Sequence[Player]) -> Iterator[tuple[int, int, int]]:
    """It goes to the lowest in the standings, but rather to one who has had no free point yet."""
    lowest = players[-1].half_points
    for index, player in enumerate(players):
        if not player.had_bye:
            reluctance = 2 * (player.half_points - lowest) + player.won_by_forfeit
            yield index, len(players), _BYE_SCORE * reluctance + 100 * (len(players) - index)


def _with_opener_first(higher: Player, lower: Player, board: int) -> Pair:
    opens = first_opens(higher.openings, lower.openings, by_default=board % 2 == 0)
    return (higher.id, lower.id) if opens else (lower.id, higher.id)
