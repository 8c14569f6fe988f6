import random
from collections import Counter
from itertools import combinations

import pytest

from games.tournaments.systems import arena, round_robin, swiss
from games.tournaments.systems.results import CardRow, Meeting, Outcome, Result, Scoring, cards
from tests.tournaments.simulated import entrants, swiss_event

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS


def test_in_the_first_round_the_top_half_meets_the_bottom_and_openers_alternate():
    assert swiss.pair(entrants(range(1, 8), [])) == [(1, 4), (5, 2), (3, 6), (7, None)]


@pytest.mark.parametrize("count", [5, 8, 13, 24, 51, 141])
@pytest.mark.parametrize("mishaps", [0, 0.1])
def test_a_swiss_has_no_rematch_and_no_second_bye(count, mishaps):
    for seed in range(200 // count):
        meetings = swiss_event(count, 7, seed, mishaps)
        assert meetings[-1].round >= (7 if count > 12 else 1)
        assert max(Counter(frozenset([m.opener, m.second]) for m in meetings).values()) == 1
        seats = Counter((m.round, p) for m in meetings for p in (m.opener, m.second) if p)
        assert max(seats.values()) == 1
        assert mishaps or len(seats) == count * meetings[-1].round


@pytest.mark.parametrize("count", [16, 24, 25, 141])
def test_nobody_opens_three_times_running_or_three_times_too_often(count):
    for seed in range(200 // count):
        for card in cards(range(1, count + 1), swiss_event(count, 7, seed)).values():
            roles = "".join("os"[not row.opened] for row in card if row.opponent)
            assert "ooo" not in roles
            assert "sss" not in roles
            assert abs(roles.count("o") - roles.count("s")) <= 2


def matchings(players):
    """Every legal pairing, by brute force."""
    if not players:
        yield []
        return
    first, *rest = players
    if len(players) % 2 and not first.had_bye:
        yield from ([(first, None), *more] for more in matchings(rest))
    for other in rest:
        if other.id not in first.opponents:
            others = [player for player in rest if player is not other]
            yield from ([(first, other), *more] for more in matchings(others))


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_it_gives_up_exactly_when_no_legal_pairing_is_left(count):
    gave_up = 0
    for seed in range(25):
        meetings = swiss_event(count, 20, seed)
        players = entrants(range(1, count + 1), meetings)
        assert next(matchings(players), None) is None
        gave_up += meetings[-1].round < count - 1
    assert count != 6 or gave_up


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    for seed in range(20):
        meetings = swiss_event(21, 4, seed)
        before = entrants(range(1, 22), [m for m in meetings if m.round < 4])
        lowest = min(player.half_points for player in before if not player.had_bye)
        assert before[meetings[-1].opener - 1].half_points == lowest


def test_a_large_field_falls_back_on_distant_opponents():
    others = frozenset(range(2, 200))
    players = [
        p._replace(opponents=others) if p.id == 1 else p for p in entrants(range(1, 201), [])
    ]
    assert {1, 200} in [set(pair) for pair in swiss.pair(players)]


@pytest.mark.parametrize("count", range(2, 15))
def test_a_round_robin_follows_the_berger_tables(count):
    players, size = list(range(1, count + 1)), count + count % 2
    rounds = round_robin.round_count(count, 1)
    found = {pair: n for n in range(1, rounds + 1) for pair in round_robin.pair(players, n)}
    expected = {}
    # The closed form of FIDE's tables.
    for a, b in combinations(range(1, size + 1), 2):
        number = (2 * a - 2 if b == size else a + b - 2) % (size - 1) + 1
        a_opens = a <= size / 2 if b == size else (a + b) % 2
        expected[(a, None) if b > count else (a, b) if a_opens else (b, a)] = number
    assert found == expected
    for number in range(1, rounds + 1):
        first, again = (round_robin.pair(players, n) for n in (number, number + rounds))
        assert again == [(second, opener) if second else (opener, None) for opener, second in first]


def card(*outcomes, against=99):
    return [CardRow(n, outcome, against) for n, outcome in enumerate(outcomes, 1)]


@pytest.mark.parametrize(
    ("outcomes", "points", "streak"),
    [
        ([WIN, WIN, WIN, DRAW, WIN], [2, 2, 4, 2, 2], False),
        ([WIN, WIN, LOSS, WIN, WIN], [2, 2, 0, 2, 2], True),
        ([WIN, Outcome.FORFEIT_WIN, WIN, Outcome.FORFEIT_WIN, WIN], [2, 2, 2, 2, 4], True),
    ],
)
def test_two_wins_in_a_row_double_an_arenas_points(outcomes, points, streak):
    assert list(arena.points(card(*outcomes), Scoring(2, 1, 0))) == points
    assert arena.is_on_a_streak(card(*outcomes)) == streak


def test_a_game_that_did_not_count_breaks_no_streak():
    results = [Result.OPENER, Result.OPENER, Result.VOID]
    meetings = [Meeting(n, 1, 2, result) for n, result in enumerate(results, 1)]
    assert arena.is_on_a_streak(cards([1, 2], meetings)[1])


def test_an_arena_bars_an_immediate_rematch_unless_nobody_else_is_in_it():
    two = [arena.Player(1, card(WIN, against=2), 9), arena.Player(2, card(LOSS, against=1), 9)]
    assert arena.pair(two, allow_rematch=False) == []
    assert len(arena.pair(two, allow_rematch=True)) == 1
    [pair] = arena.pair([*two, arena.Player(3, [], 0)], allow_rematch=False)
    assert 3 in pair


def test_in_an_arena_neighbours_meet_and_the_newest_waits():
    for seed in range(20):
        newest = random.Random(seed).randrange(9)
        players = [arena.Player(n, [], 0 if n == newest else 5) for n in range(9)]
        rest = [n for n in range(9) if n != newest]
        assert [p for pair in arena.pair(players, False) for p in sorted(pair)] == rest
