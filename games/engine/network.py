"""The fitted weights, and how they are laid out for one rule set."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import rows, windows
from games.engine.evaluation import LIKING_SHIFT, PRIOR_UNIT
from games.engine.patterns import BLACK, WHITE
from games.engine.state import HIDDEN, INPUTS, State
from games.engine.verdicts import SCORE_UNIT

Floats = NDArray[np.float32]

SHIPPED = Path(__file__).with_name("weights.npz")

FEATURE_UNIT = 32
"""The search keeps features as whole numbers, this many to one."""
LARGEST_ENTRY = 127
POOLING = 1 / 8
"""The first layer sees the sums of the features times this."""


def save_whole(path: Path, **arrays: Any) -> None:
    """An interruption leaves no half-written file under that name."""
    unfinished = path.with_name(f"unfinished-{path.stem}.npz")
    np.savez_compressed(unfinished, **arrays)
    unfinished.replace(path)


@dataclass
class Weights:
    factors: Floats

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Weights":
        with np.load(path) as arrays:
            return cls(arrays["factors"].astype(np.float32))

    def save(self, path: Path) -> None:
        save_whole(path, factors=self.factors.astype(np.float16))

    def install(self, s: State, rule: int) -> None:
        half = HIDDEN
        by_window = self._whole(rows.WINDOW, rows.COMBO).reshape(2, -1, half)
        s["window_rows"][..., :half] = by_window
        s["window_rows"][..., half:] = by_window[:, windows.with_colours_swapped()]
        s["line_rows"][0] = -np.tile(self._whole(rows.THRESHOLD, rows.FIRST), 2)
        s["second_layer"][:] = self._rows(rows.SECOND, rows.VALUE)
        s["value_layer"][:] = SCORE_UNIT * self._rows(rows.VALUE, rows.POLICY)
        offsets = PRIOR_UNIT * self._rows(rows.OFFSET, rows.ROWS)
        s["offset_priors"][:] = np.rint(offsets).reshape(-1, 2, HIDDEN)
        likings = self._rows(rows.POLICY, rows.OFFSET).reshape(4, -1, HIDDEN)
        likings *= (PRIOR_UNIT << LIKING_SHIFT) / FEATURE_UNIT
        # A point is liked for the mean of its four lines.
        likings[2:] /= 4
        for side in (BLACK, WHITE):
            role = rows.role_of(rule, side)
            start = rows.COMBO + role * 2 * rows.COMBO_COUNT
            by_combo = self._whole(start, start + 2 * rows.COMBO_COUNT).reshape(2, -1, half)
            s["combo_rows"][..., side * half : (side + 1) * half] = by_combo[[side, 1 - side]]
            # The layers were fitted with the mover's half first, and rows here have black's first.
            start = rows.FIRST + role * (INPUTS + 1)
            first = self._rows(start, start + INPUTS + 1)
            first[:-1] = first[np.arange(INPUTS) ^ side * half] * (POOLING / FEATURE_UNIT)
            s["first_layer"][side] = first
            s["policy_layers"][side] = likings[np.arange(4) ^ side]

    def _rows(self, start: int, end: int) -> Floats:
        total = np.zeros((end - start, HIDDEN), np.float32)
        for column in rows.factors()[0][start:end].T:
            total += self.factors[column]
        return total

    def _whole(self, start: int, end: int) -> Floats:
        return np.rint(FEATURE_UNIT * self._rows(start, end)).clip(-LARGEST_ENTRY, LARGEST_ENTRY)
