"""What the engine's verdicts say of a game. Importing this loads no compiled code."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.rules import Colour

SCORE_UNIT = 200
"""A score is this times the log-odds of winning."""
_MISTAKE, _BLUNDER = 0.15, 0.3
_SOME_HOPE, _ANY_HOPE = 0.05, 0.02
_MOST = 0.75
_LEVEL, _WINNING = 0.4, 0.8

Mark = Literal["mistake", "blunder", "missed_win"]


class Verdict(NamedTuple):
    """On one position, for the side to move."""

    score: int
    line: list[str]
    win_in: int = 0
    """How many moves of its own a win by threats takes, where the solver proved one."""
    missed: bool = False
    """The move played gave that win up."""
    unsettled: bool = False
    """The solver reached its limit before it could tell whether the move played kept that win."""


def chance(score: int) -> float:
    return 1 / (1 + math.exp(-max(-20, min(20, score / SCORE_UNIT))))


def chance_for(colour: Colour, verdicts: Sequence[Verdict], ply: int) -> float:
    own = chance(verdicts[ply].score)
    return own if Colour.of_ply(ply) is colour else 1 - own


def loss(verdicts: Sequence[Verdict], ply: int) -> float:
    """How much of their winning chances a player gave away by the move after `ply` moves."""
    return max(0, chance(verdicts[ply].score) - chance(-verdicts[ply + 1].score))


def mark(verdicts: Sequence[Verdict], ply: int) -> Mark | None:
    if verdicts[ply].missed:
        return "missed_win"
    if verdicts[ply].unsettled:
        return None
    lost = loss(verdicts, ply)
    # Someone who stands badly has few points to lose, but should still be told of the losing move.
    most_of_the_rest = lost >= _MOST * chance(verdicts[ply].score)
    if lost >= _BLUNDER or (verdicts[ply + 1].win_in and lost >= _SOME_HOPE):
        return "blunder"
    return "mistake" if lost >= _MISTAKE or (most_of_the_rest and lost >= _ANY_HOPE) else None


def leader(verdicts: Sequence[Verdict]) -> Colour | None:
    """Who was winning on the board at the end, whatever the result."""
    last = len(verdicts) - 1
    return next((c for c in Colour if chance_for(c, verdicts, last) >= _WINNING), None)


def deciding_ply(verdicts: Sequence[Verdict], loser: Colour, first: int) -> int | None:
    """The costliest of the loser's faults from which they never recovered."""

    def is_final(ply: int) -> bool:
        later = max(chance_for(loser, verdicts, p) for p in range(ply + 1, len(verdicts)))
        half_regained = chance(verdicts[ply].score) - loss(verdicts, ply) / 2
        return later < min(_LEVEL, half_regained)

    plies = (ply for ply in range(first, len(verdicts) - 1) if Colour.of_ply(ply) is loser)
    faults = [ply for ply in plies if mark(verdicts, ply) and is_final(ply)]
    return max(faults, key=lambda ply: loss(verdicts, ply), default=None)


def reconciled(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """After a move that keeps a proved win the opponent is lost, whatever their own search saw."""
    result = list(verdicts)
    for ply, verdict in enumerate(verdicts[:-1]):
        if verdict.win_in and not (verdict.missed or verdict.unsettled):
            result[ply + 1] = verdicts[ply + 1]._replace(score=-verdict.score)
    return result
