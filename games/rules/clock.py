from dataclasses import dataclass

MAX_LAG_MS = 300
"""The most that a move is forgiven for the time it spent on the network."""

DAYS_A_MOVE = (1, 2, 3, 5, 7, 10, 14)
SECONDS_A_DAY = 24 * 3600


@dataclass(frozen=True)
class TimeControl:
    """Initial time, increment and optional limit per move, all in seconds."""

    initial: int
    increment: int = 0
    per_move: int | None = None

    def allowed_ms(self, remaining_ms: int) -> int:
        """How long a player with this much on the clock may take over one move."""
        if self.per_move is None:
            return remaining_ms
        return min(remaining_ms, self.per_move * 1000)


@dataclass(frozen=True)
class DaysAMove:
    """The clock of a slow game. Each turn has the whole time, and none is carried over."""

    days: int


def charged_ms(elapsed_ms: int, lag_ms: int) -> int:
    return max(0, elapsed_ms - min(lag_ms, MAX_LAG_MS))
