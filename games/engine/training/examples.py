"""What there is to learn from self-play: which positions count, and each one's winning chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.engine.jit import inlined, on_arrays
from games.engine.levels import FOURS_IN_A_ROW, UNLIMITED
from games.engine.network import Floats
from games.engine.patterns import MAKES_FIVE
from games.engine.position import lift, place
from games.engine.searcher import Searcher
from games.engine.state import DECIDED, NO_MOVE, State, count_of
from games.engine.threats import win_at_a_glance, win_by_fours
from games.engine.training.playout import BEST, PLAYED, PLY, SCORE
from games.engine.training.selfplay import Batch
from games.engine.verdicts import SCORE_UNIT
from games.rules import Colour

_HINDSIGHT = 0.75
_HOLD_OUT_ONE_GAME_IN = 40
_STRIDE = 5


@dataclass
class Examples:
    """Of one rule set and size. An example is the number of a row of `turns`."""

    state: State
    turns: NDArray[np.int16]
    chances: Floats
    fitted: NDArray[np.int64]
    held_out: NDArray[np.int64]

    def shuffled(self, chance: np.random.Generator) -> NDArray[np.int64]:
        """Every fifth position of a game stay together, as setting one up costs the most."""
        plies = self.turns[self.fitted, PLY]
        keys = chance.random(len(self.turns) + _STRIDE)[self.fitted - plies + plies % _STRIDE]
        return self.fitted[np.argsort(keys, kind="stable")]


def examples_in(batches: Sequence[Batch]) -> list[Examples]:
    found = []
    for rule, size in sorted({(batch.rule, batch.size) for batch in batches}):
        turns = np.concatenate([b.turns for b in batches if (b.rule, b.size) == (rule, size)])
        searcher = Searcher()
        searcher.set_position(rule, size, [], Colour.BLACK)
        useful = (turns[:, BEST] != NO_MOVE) & _are_quiet(searcher.state, turns)
        held = np.cumsum(turns[:, PLY] == 0) % _HOLD_OUT_ONE_GAME_IN == 0
        fitted, held_out = np.flatnonzero(useful & ~held), np.flatnonzero(useful & held)
        found.append(Examples(searcher.state, turns, _chances(turns), fitted, held_out))
    return found


@inlined
def set_up(s: State, turns: NDArray[np.int16], example: int, previous: int) -> None:
    """Go to an example's position from that of the `previous` one, or from any if that is -1."""
    start = example - turns[example, PLY]
    while s.stones and not start <= previous <= example:
        lift(s)
    for turn in range(start + s.stones, example):
        place(s, turns[turn, PLAYED])
    s.root_stones = s.stones


@on_arrays
def _are_quiet(s: State, turns: NDArray[np.int16]) -> NDArray[np.bool_]:
    """Whether the network's opinion of each position would matter to a search."""
    quiet = np.zeros(len(turns), np.bool_)
    s.four_limit, s.node_limit = FOURS_IN_A_ROW, UNLIMITED
    for example in range(len(turns)):
        set_up(s, turns, example, example - 1)
        settled = win_at_a_glance(s) or count_of(s, 1 - s.side, MAKES_FIVE)
        quiet[example] = not (settled or win_by_fours(s, FOURS_IN_A_ROW, NO_MOVE))
    return quiet


@on_arrays
def _chances(turns: NDArray[np.int16]) -> Floats:
    """Blend each search's verdict with the later ones, as far as the best moves were played."""
    chances: Floats = ((1 + np.tanh(turns[:, SCORE] / SCORE_UNIT / 2)) / 2).astype(np.float32)
    for turn in range(len(turns) - 2, -1, -1):
        goes_on = turns[turn + 1, PLY] > 0 and turns[turn, PLAYED] == turns[turn, BEST]
        if goes_on and abs(turns[turn, SCORE]) < DECIDED:
            chances[turn] += _HINDSIGHT * (1 - chances[turn + 1] - chances[turn])
    return chances
