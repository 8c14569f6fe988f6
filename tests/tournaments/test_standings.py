"""Against tiebreak-core, an independent reading of FIDE's rules of 2026."""

import random
from itertools import pairwise

import pytest
from tiebreak_core import fide2026
from tiebreak_core.models import GameRecord, PlayerTiebreakData

from games.tournaments.systems import round_robin
from games.tournaments.systems.results import Meeting, Result, Scoring, System
from games.tournaments.systems.standings import TieBreak, standings
from tests.tournaments.simulated import FORFEITS, PLAYED, swiss_event

THEIR_NAMES = {
    TieBreak.BUCHHOLZ: "buchholz",
    TieBreak.BUCHHOLZ_CUT: "buchholz_cut1",
    TieBreak.BUCHHOLZ_MEDIAN: "median_buchholz",
    TieBreak.SONNEBORN_BERGER: "sonneborn_berger",
    TieBreak.WINS: "won",
}
SIDES = {
    Result.OPENER: [(1, "played"), (0, "played")],
    Result.SECOND: [(0, "played"), (1, "played")],
    Result.DRAW: [(0.5, "played"), (0.5, "played")],
    Result.OPENER_BY_FORFEIT: [(1, "forfeit_win"), (0, "forfeit_loss")],
    Result.SECOND_BY_FORFEIT: [(0, "forfeit_loss"), (1, "forfeit_win")],
    Result.DOUBLE_FORFEIT: [(0, "forfeit_loss"), (0, "forfeit_loss")],
    Result.BYE: [(1, "pairing_bye")],
}


def their_players(count, meetings):
    rounds = range(1, meetings[-1].round + 1)
    missed = {n: GameRecord(-1, 0, 0, "white", n, "requested_bye") for n in rounds}
    games = {player: dict(missed) for player in range(1, count + 1)}
    for number, opener, second, result in meetings:
        sides = zip([opener, second], [second or -1, opener], SIDES[result], strict=False)
        for player, opponent, (score, kind) in sides:
            games[player][number] = GameRecord(opponent, 1500, score, "white", number, kind)
    return {
        player: PlayerTiebreakData(
            player, 1500, sum(g.score for g in own.values()), list(own.values())
        )
        for player, own in games.items()
    }


@pytest.mark.parametrize("mishaps", [0, 0.15])
@pytest.mark.parametrize("count", [9, 12, 25])
def test_a_swiss_has_the_same_tie_breaks_and_order(count, mishaps):
    for seed in range(10):
        meetings = swiss_event(count, 6, seed, mishaps)
        theirs, rounds = their_players(count, meetings), meetings[-1].round
        order = random.Random(seed).sample(list(THEIR_NAMES), 3)
        ours = standings(range(1, count + 1), meetings, System.SWISS, Scoring(), order)
        keys = []
        for standing in ours:
            player = theirs[standing.player]
            values = {
                t: fide2026.calculate(player, theirs, name, rounds)
                for t, name in THEIR_NAMES.items()
            }
            assert standing.points == player.points
            assert {name: standing.tiebreaks[name] for name in values} == values
            keys.append([player.points, *map(values.get, order)])
        assert keys == sorted(keys, reverse=True)
        assert [standing.rank for standing in ours] == [keys.index(key) + 1 for key in keys]


def test_a_round_robins_direct_encounter_never_contradicts_theirs():
    parted = 0
    for seed in range(40):
        chance, players = random.Random(seed), list(range(1, 9))
        meetings = [
            Meeting(number, *pair, chance.choice(PLAYED * 3 + FORFEITS[:2]))
            for number in range(1, 8)
            for pair in round_robin.pair(players, number)
        ]
        ours = standings(
            players, meetings, System.ROUND_ROBIN, Scoring(), [TieBreak.DIRECT_ENCOUNTER]
        )
        theirs = their_players(8, meetings)
        ranked = fide2026.rank_standings(theirs, ["direct_encounter"], 7, mode="round_robin")
        order = [row.player_id for row in ranked.players]
        for above, below in pairwise(ours):
            if above.rank < below.rank:
                assert order.index(above.player) < order.index(below.player)
                parted += above.points == below.points
        for standing in ours:
            value = fide2026.calculate(
                theirs[standing.player], theirs, "sonneborn_berger", 7, "round_robin"
            )
            assert standing.tiebreaks[TieBreak.SONNEBORN_BERGER] == value
    assert parted > 20


def test_points_follow_the_events_own_scoring():
    meetings = [
        Meeting(1, 1, 2, Result.OPENER),
        Meeting(1, 3, None, Result.BYE),
        Meeting(2, 3, 1, Result.DRAW),
        Meeting(2, 2, None, Result.REQUESTED_BYE),
    ]
    table = standings([1, 2, 3], meetings, System.SWISS, Scoring(3, 1, 2), [])
    assert [(s.rank, s.player, s.points) for s in table] == [(1, 1, 4), (2, 3, 3), (3, 2, 1)]
