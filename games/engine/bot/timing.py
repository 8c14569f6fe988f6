"""How long the engine may think, and how long it is waited for."""

import math
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_MOVES_TO_PLAN_FOR = 20
_SHARE_OF_THE_INCREMENT = 0.8
# The rest of a turn is kept for starting the engine again, should it fail.
_SHARE_TO_THINK, _SHARE_TO_WAIT = 0.4, 0.7
_SECONDS_FOR_THE_NETWORK = 0.3
_SHORTEST_THOUGHT = 0.01
# Even an instant move costs some time, so this is put aside for each that the board has room for.
_SECONDS_FOR_AN_INSTANT_MOVE = 0.125
_SECONDS_OF_GRACE = 2
# The protocol writes no limit as 0, but some engines take that as no time.
_UNLIMITED_SECONDS = 100_000


class Allowance(NamedTuple):
    """All in seconds."""

    thought: float
    patience: float
    left: float
    initial: float

    def info(self) -> list[str]:
        keys = {"timeout_turn": self.thought, "timeout_match": self.initial, "time_left": self.left}
        return [
            f"INFO {key} {max(1, round(1000 * min(seconds, _UNLIMITED_SECONDS)))}"
            for key, seconds in keys.items()
        ]


@dataclass(frozen=True)
class TurnClock:
    """The time that a turn had when it began, in seconds."""

    longest_thought: float
    left: float = math.inf
    increment: float = 0
    initial: float = math.inf
    for_this_move: float = math.inf
    most_moves: int = 0
    began: float = field(default_factory=time.monotonic)

    @classmethod
    def of(cls, table: dict[str, Any], game: dict[str, Any], longest_thought: float) -> "TurnClock":
        """From the socket's messages of those names."""
        clock, clocks = table["clock"], game["clocks"]
        limits = (game["abort_in"], clocks and clocks["move"])
        for_this_move = min((limit for limit in limits if limit is not None), default=math.inf)
        if not clocks:
            return cls(longest_thought, for_this_move=for_this_move)
        left = clocks[game["colour_to_act"]]
        most_moves = (table["size"] ** 2 - len(game["moves"])) // 2
        return cls(
            longest_thought, left, clock["increment"], clock["initial"], for_this_move, most_moves
        )

    def allow(self) -> Allowance:
        """From now, so that a second try gets only what the first has left."""
        spent = time.monotonic() - self.began + _SECONDS_FOR_THE_NETWORK
        left, limit = self.left - spent, min(self.left, self.for_this_move) - spent
        put_aside = self.most_moves * max(0, _SECONDS_FOR_AN_INSTANT_MOVE - self.increment)
        fair = (left - put_aside) / _MOVES_TO_PLAN_FOR + self.increment * _SHARE_OF_THE_INCREMENT
        thought = max(_SHORTEST_THOUGHT, min(self.longest_thought, fair, limit * _SHARE_TO_THINK))
        patience = min(2 * thought + _SECONDS_OF_GRACE, limit * _SHARE_TO_WAIT)
        # With too little time to start again, a late answer is the only hope.
        return Allowance(thought, max(patience, _SECONDS_OF_GRACE), left, self.initial)
