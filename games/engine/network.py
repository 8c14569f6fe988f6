"""The fitted weights, and how they are laid out for one rule set."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine import evaluation
from games.engine.patterns import BLACK, COMBOS, PATTERNS, RENJU, THREATS, WHITE, combo_threats
from games.engine.state import HIDDEN, State
from games.engine.verdicts import SCORE_UNIT

Floats = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("weights.npz")

ROLES = 5
"""Who can be to move: either side in freestyle, standard or caro, or black or white in renju."""

# A combo's row is the sum of one of its own, which all roles share, and of rows for its threat
# and its four patterns, both shared and for each role. So a rare combo borrows from common ones.
_PARTS = THREATS + PATTERNS
FACTORS = len(COMBOS) + (1 + ROLES) * _PARTS


def role_of(rule: int, side: int) -> int:
    return ROLES - 1 if rule == RENJU and side == WHITE else rule


def factors_of(rule: int, to_move: int, colour: int) -> NDArray[np.int64]:
    """For each combo of one colour, the rows of `Weights.factors` that add up to its embedding."""
    threats = combo_threats(rule == RENJU and colour == BLACK)
    parts = len(COMBOS) + np.column_stack([threats, THREATS + COMBOS])
    own_parts = parts + (1 + role_of(rule, to_move)) * _PARTS
    rows: NDArray[np.int64] = np.column_stack([np.arange(len(COMBOS)), parts, own_parts])
    return rows + (0 if colour == to_move else FACTORS)


@dataclass
class Weights:
    factors: Floats
    hidden_bias: Floats
    output: Floats
    combo_priors: Floats
    threat_priors: Floats
    offset_priors: Floats

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Weights":
        with np.load(path) as arrays:
            return cls(**{name: arrays[name].astype(np.float32) for name in arrays})

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, **{name: a.astype(np.float16) for name, a in asdict(self).items()}
        )

    def install(self, s: State, rule: int) -> None:
        for to_move in (BLACK, WHITE):
            half = slice(to_move * HIDDEN, (to_move + 1) * HIDDEN)
            for colour in (BLACK, WHITE):
                rows = self.factors[factors_of(rule, to_move, colour)].sum(axis=1)
                s["embeddings"][colour, :, half] = np.rint(rows * evaluation.HIDDEN_UNIT)
            bias = self.hidden_bias[role_of(rule, to_move)]
            s["hidden_bias"][to_move] = np.rint(bias * evaluation.HIDDEN_UNIT)
        s["output_weights"][:] = np.rint(self.output * SCORE_UNIT * evaluation.OUTPUT_UNIT)
        for name in ("combo_priors", "threat_priors", "offset_priors"):
            s[name][:] = np.rint(getattr(self, name) * evaluation.PRIOR_UNIT)
