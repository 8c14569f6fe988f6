from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    ARENA = "arena"


class Result(StrEnum):
    """Of a pairing. It names the opener and the second player, since a swap changes colours."""

    PENDING = ""
    OPENER = "opener"
    SECOND = "second"
    DRAW = "draw"
    OPENER_BY_FORFEIT = "opener_by_forfeit"
    SECOND_BY_FORFEIT = "second_by_forfeit"
    DOUBLE_FORFEIT = "double_forfeit"
    BYE = "bye"
    REQUESTED_BYE = "requested_bye"
    VOID = "void"
    """The event ended before the game did."""


class Outcome(StrEnum):
    """A round from one player's side."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"
    BYE = "bye"
    REQUESTED_BYE = "requested_bye"
    ABSENT = "absent"

    @property
    def was_played(self) -> bool:
        return self in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)


_OUTCOMES = {
    Result.OPENER: (Outcome.WIN, Outcome.LOSS),
    Result.SECOND: (Outcome.LOSS, Outcome.WIN),
    Result.DRAW: (Outcome.DRAW, Outcome.DRAW),
    Result.OPENER_BY_FORFEIT: (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Result.SECOND_BY_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Result.DOUBLE_FORFEIT: (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    Result.BYE: (Outcome.BYE, Outcome.ABSENT),
    Result.REQUESTED_BYE: (Outcome.REQUESTED_BYE, Outcome.ABSENT),
}

Pair = tuple[int, int | None]
"""The opener and the second player, or someone with a bye."""


class Meeting(NamedTuple):
    round: int
    opener: int
    second: int | None
    result: Result


class CardRow(NamedTuple):
    """One round of one player."""

    round: int
    outcome: Outcome
    opponent: int | None = None
    opened: bool = False


class Scoring(NamedTuple):
    win: float = 1
    draw: float = 0.5
    bye: float = 1

    def points(self, outcome: Outcome) -> float:
        if outcome in (Outcome.WIN, Outcome.FORFEIT_WIN):
            return self.win
        if outcome in (Outcome.DRAW, Outcome.REQUESTED_BYE):
            return self.draw
        return self.bye if outcome is Outcome.BYE else 0


def forfeit(opener_came: bool, second_came: bool) -> Result:
    if opener_came:
        return Result.OPENER_BY_FORFEIT
    return Result.SECOND_BY_FORFEIT if second_came else Result.DOUBLE_FORFEIT


def cards(players: Iterable[int], meetings: Iterable[Meeting]) -> dict[int, list[CardRow]]:
    """Each player's decided rounds. `meetings` are in order of round."""
    found: dict[int, list[CardRow]] = {player: [] for player in players}
    for number, opener, second, result in meetings:
        if outcomes := _OUTCOMES.get(result):
            found[opener].append(CardRow(number, outcomes[0], second, opened=second is not None))
            if second is not None:
                found[second].append(CardRow(number, outcomes[1], opener))
    return found
