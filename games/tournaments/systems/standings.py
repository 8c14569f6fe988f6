"""Points, tie-breaks and ranks. Rounds that were not played count as in FIDE's rules of 2026."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from games.tournaments.systems import arena
from games.tournaments.systems.results import CardRow, Meeting, Outcome, Scoring, System, cards

_SAT_OUT = (Outcome.ABSENT, Outcome.REQUESTED_BYE)
_BY_OWN_CHOICE = (*_SAT_OUT, Outcome.FORFEIT_LOSS)


class TieBreak(StrEnum):
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT = "buchholz_cut"
    BUCHHOLZ_MEDIAN = "buchholz_median"
    SONNEBORN_BERGER = "sonneborn_berger"
    DIRECT_ENCOUNTER = "direct_encounter"
    WINS = "wins"


class Counted(NamedTuple):
    row: CardRow
    points: float
    opposition: float
    """The score that stands for this round's opponent in the tie-breaks."""


@dataclass
class Standing:
    player: int
    rounds: list[Counted]
    points: float
    rank: int = 0
    tiebreaks: dict[TieBreak, float] = field(default_factory=dict)
    terms: dict[TieBreak, list[float]] = field(default_factory=dict)
    """What was added up for each tie-break."""


def standings(
    by_seed: Sequence[int],
    meetings: Sequence[Meeting],
    system: System,
    scoring: Scoring,
    order: Sequence[TieBreak],
) -> list[Standing]:
    """Best first. Those whom no tie-break parts share a rank, and are listed by seed."""
    table = _count(cards(by_seed, meetings), meetings, system, scoring)
    for standing in table:
        standing.terms = _terms(standing, scoring)
        standing.tiebreaks = {name: sum(terms) for name, terms in standing.terms.items()}
    groups = _split([table], None)
    for name in order:
        if name is TieBreak.DIRECT_ENCOUNTER:
            for group in groups:
                _count_direct_encounter(group, system)
        groups = _split(groups, name)
    ranked: list[Standing] = []
    for group in groups:
        for standing in group:
            standing.rank = len(ranked) + 1
        ranked += group
    return ranked


def _count(
    by_player: dict[int, list[CardRow]],
    meetings: Sequence[Meeting],
    system: System,
    scoring: Scoring,
) -> list[Standing]:
    rounds = meetings[-1].round if meetings else 0
    if system is System.SWISS:
        _add_absences(by_player, meetings, rounds)
    points = {
        player: list(arena.points(card, scoring))
        if system is System.ARENA
        else [scoring.points(row.outcome) for row in card]
        for player, card in by_player.items()
    }
    strength = {
        player: _strength(card, points[player], scoring) for player, card in by_player.items()
    }

    def opposition(row: CardRow, own: float) -> float:
        if row.opponent is None:
            return min(own, scoring.draw * rounds) if system is System.SWISS else 0
        as_if_played = row.outcome.was_played or system is not System.SWISS
        return strength[row.opponent] if as_if_played else min(own, strength[row.opponent])

    table = []
    for player, card in by_player.items():
        own, earned = sum(points[player]), zip(card, points[player], strict=True)
        counted = [Counted(row, gain, opposition(row, own)) for row, gain in earned]
        table.append(Standing(player, counted, own))
    return table


def _add_absences(
    by_player: dict[int, list[CardRow]], meetings: Sequence[Meeting], rounds: int
) -> None:
    paired = {(m.round, player) for m in meetings for player in (m.opener, m.second)}
    for player, card in by_player.items():
        card += [
            CardRow(number, Outcome.ABSENT)
            for number in range(1, rounds + 1)
            if (number, player) not in paired
        ]
        card.sort(key=lambda row: row.round)


def _strength(card: Sequence[CardRow], points: Sequence[float], scoring: Scoring) -> float:
    """A player's score as their opponents count it: the rounds after they left are draws."""
    stayed = len(card)
    while stayed and card[stayed - 1].outcome in _BY_OWN_CHOICE:
        stayed -= 1
    return sum(points[:stayed]) + scoring.draw * sum(r.outcome in _SAT_OUT for r in card[stayed:])


def _terms(standing: Standing, scoring: Scoring) -> dict[TieBreak, list[float]]:
    rounds = standing.rounds
    cut = list(rounds)
    if len(rounds) >= 2:
        # A round that the player chose to miss goes before the weakest opponent does.
        cut.remove(min(rounds, key=lambda r: (r.row.outcome not in _BY_OWN_CHOICE, r.opposition)))
    median = list(cut if len(rounds) >= 3 else rounds)
    if len(rounds) >= 3:
        median.remove(max(cut, key=lambda r: r.opposition))
    return {
        TieBreak.BUCHHOLZ: [r.opposition for r in rounds],
        TieBreak.BUCHHOLZ_CUT: [r.opposition for r in cut],
        TieBreak.BUCHHOLZ_MEDIAN: [r.opposition for r in median],
        TieBreak.SONNEBORN_BERGER: [
            r.opposition * scoring.points(r.row.outcome) / scoring.win for r in rounds if r.points
        ],
        TieBreak.DIRECT_ENCOUNTER: [],
        TieBreak.WINS: [1 for r in rounds if r.row.outcome is Outcome.WIN],
    }


def _count_direct_encounter(tied: Sequence[Standing], system: System) -> None:
    """Points from the games among the tied. It says nothing unless they have all met."""
    members = {standing.player for standing in tied}
    among = [
        [
            counted
            for counted in standing.rounds
            if counted.row.opponent in members
            and (counted.row.outcome.was_played or system is System.ROUND_ROBIN)
        ]
        for standing in tied
    ]
    if all(len({game.row.opponent for game in games}) == len(tied) - 1 for games in among):
        for standing, games in zip(tied, among, strict=True):
            standing.terms[TieBreak.DIRECT_ENCOUNTER] = [game.points for game in games]
            standing.tiebreaks[TieBreak.DIRECT_ENCOUNTER] = sum(game.points for game in games)


def _split(groups: Iterable[list[Standing]], name: TieBreak | None) -> list[list[Standing]]:
    def worst_last(standing: Standing) -> float:
        # Rounded, or thirds that add up to the same could differ in their last bit.
        return -round(standing.tiebreaks[name] if name else standing.points, 6)

    return [
        list(tied)
        for group in groups
        for _, tied in groupby(sorted(group, key=worst_last), worst_last)
    ]
