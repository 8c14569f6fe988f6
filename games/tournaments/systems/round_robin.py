"""Berger tables."""

from collections.abc import Sequence

from games.tournaments.systems.results import Pair


def round_count(players: int, cycles: int) -> int:
    return (players + players % 2 - 1) * cycles


def pair(players: Sequence[int], round_number: int) -> list[Pair]:
    """Rounds count from 1. In a second cycle the same players meet again, and the other opens."""
    size = len(players) + len(players) % 2
    cycle, turn = divmod(round_number - 1, size - 1)
    # The last place stands still and the others turn. In an odd field it is the bye.
    pivot = turn * (size // 2) % (size - 1)
    places = [(size - 1, pivot) if turn % 2 else (pivot, size - 1)]
    places += [((pivot + n) % (size - 1), (pivot - n) % (size - 1)) for n in range(1, size // 2)]
    games: list[Pair] = []
    byes: list[Pair] = []
    for place in places:
        opener, second = reversed(place) if cycle % 2 else place
        if max(place) < len(players):
            games.append((players[opener], players[second]))
        else:
            byes.append((players[pivot], None))
    return games + byes
