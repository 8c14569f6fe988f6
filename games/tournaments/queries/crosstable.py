"""Every player's results in a grid, for the page and the spreadsheet."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from accounts.models import User
from games.tournaments.queries.state import Board, TournamentState
from games.tournaments.systems.results import Outcome, System
from games.tournaments.systems.standings import Counted


class PlayedRound(NamedTuple):
    counted: Counted
    opponent: User | None
    board: Board | None

    @property
    def was_forfeited(self) -> bool:
        return self.counted.row.outcome in (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)


def games_of(state: TournamentState, user_id: int) -> list[PlayedRound]:
    return [
        PlayedRound(
            counted,
            state.user(counted.row.opponent) if counted.row.opponent else None,
            state.boards_by_player.get((counted.row.round, user_id)),
        )
        for counted in state.standings[user_id].rounds
    ]


def columns(state: TournamentState) -> range:
    """Opponents' rows in a round robin, rounds in a Swiss, and each player's games in an arena."""
    counts = {
        System.ROUND_ROBIN: len(state.field),
        System.SWISS: state.tournament.round,
        System.ARENA: max(map(len, state.cards.values()), default=0),
    }
    return range(1, counts[state.system] + 1)


def rows(state: TournamentState, user_ids: Iterable[int]) -> list[dict[str, Any]]:
    """A cell lists its games, each with the opponent's row where the column does not say."""
    numbers, width = {key: row for row, key in enumerate(state.standings, 1)}, columns(state)
    found = []
    for user_id in user_ids:
        cells: dict[int, list[tuple[PlayedRound, int | None]]] = {column: [] for column in width}
        for count, game in enumerate(games_of(state, user_id), 1):
            opponent = numbers[game.opponent.pk] if game.opponent else None
            if state.system is not System.ROUND_ROBIN:
                column = count if state.system is System.ARENA else game.counted.row.round
                cells[column].append((game, opponent))
            elif opponent:
                cells[opponent].append((game, None))
        standing = state.standings[user_id]
        found.append(
            {
                "number": numbers[user_id],
                "user": state.user(user_id),
                "standing": standing,
                "tiebreaks": [standing.tiebreaks[name] for name in state.tiebreaks],
                "cells": cells,
            }
        )
    return found
