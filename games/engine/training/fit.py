"""Fits the network to winning chances and best moves, by AdamW on the factors of its rows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.engine import rows
from games.engine.jit import on_arrays
from games.engine.network import FEATURE_UNIT, LARGEST_ENTRY, Floats, Weights
from games.engine.rows import Kind
from games.engine.state import HIDDEN
from games.engine.training.examples import Examples
from games.engine.training.gradients import Work, add_slopes, new_work
from games.engine.vectors import add_to, dot, load, rectified, store, zeros

_BATCH = 2048
_RATE = 0.008
_WARM_UP_STEPS = 100
# Far larger than usual, so that a row which is seldom seen takes small steps.
_EPSILON = 0.3

_SETTINGS = {
    Kind.ZERO: (0, 0, 0),
    Kind.WHOLE_WINDOW: (0, 1, 0.06),
    Kind.SHARED_BY_FEW: (0, 1, 0.02),
    Kind.SHARED_BY_MANY: (0.1, 0.7, 0.002),
    Kind.COMBO_BY_ROLE: (0, 0.3, 0.02),
    Kind.THRESHOLD: (0, 2, 0),
    Kind.FIRST_LAYER: (0.07, 0.15, 0.006),
    Kind.FIRST_LAYER_BY_ROLE: (0, 0.04, 0.02),
    Kind.LATER_LAYER: (0.1, 0.15, 0.004),
    Kind.OFFSET: (0, 1, 0),
}
"""The spread of a factor's first values, its share of the rate, and its decay."""


def _settings() -> Floats:
    return np.array([_SETTINGS[kind] for kind in Kind], np.float32)[rows.factors()[1]]


def first_weights(seed: int) -> Weights:
    """Before any games."""
    (factors_of, kinds), spreads = rows.factors(), _settings()[:, :1]
    factors = np.random.default_rng(seed).standard_normal((len(kinds), HIDDEN), np.float32)
    factors *= spreads
    factors[kinds == Kind.THRESHOLD] = 1
    factors[factors_of[rows.POLICY : rows.OFFSET, 0]] *= 0.3
    return Weights(factors)


def fit(examples: Sequence[Examples], start: Weights, epochs: int, seed: int) -> Weights:
    chance, w, factors = np.random.default_rng(seed), new_work(), start.factors.copy()
    factors_of, settings = rows.factors()[0], _settings()
    moments = np.zeros((3, *factors.shape), np.float32)
    batches = max(1, sum(len(each.fitted) for each in examples) // _BATCH)
    steps = epochs * batches
    fill_table(w, factors_of, factors)
    for epoch in range(epochs):
        shares = [np.array_split(each.shuffled(chance), batches) for each in examples]
        for batch in range(batches):
            for each, share in zip(examples, shares, strict=True):
                add_slopes(each.state, w, each.turns, each.chances, share[batch])
            step = epoch * batches + batch + 1
            rate = _RATE * min(step / _WARM_UP_STEPS, 1 - step / steps)
            _take_step(w, factors_of, factors, moments, settings, rate, step)
            fill_table(w, factors_of, factors)
        fitted = _report(w)
        for each in examples:
            add_slopes(each.state, w, each.turns, each.chances, each.held_out)
        w["slopes"][:] = 0
        print(f"  epoch {epoch + 1}: {fitted}; held out: {_report(w)}", flush=True)
    return Weights(factors)


def _report(w: Work) -> str:
    """How well the network has done since the last report."""
    error = w["squared_error"] / max(1, w["positions"])
    surprise = w["surprise"] / max(1, w["choices"])
    w["squared_error"] = w["positions"] = w["surprise"] = w["choices"] = 0
    return f"squared error {error:.5f}, loss on moves {surprise:.4f}"


@on_arrays
def fill_table(w: Work, factors_of: NDArray[np.uint16], factors: Floats) -> None:
    """Rows of features are rounded as the search will round them, so the fit allows for that."""
    for row in range(rows.ROWS):
        total = zeros(w.table)
        for index in range(factors_of.shape[1]):
            total = total + load(factors[factors_of[row, index]])
        store(w.table[row], total)
    for row in range(rows.FIRST):
        for lane in range(HIDDEN):
            whole = np.rint(w.table[row, lane] * np.float32(FEATURE_UNIT))
            whole = max(np.float32(-LARGEST_ENTRY), min(np.float32(LARGEST_ENTRY), whole))
            w.table[row, lane] = whole * np.float32(1 / FEATURE_UNIT)


@on_arrays
def _take_step(
    w: Work,
    factors_of: NDArray[np.uint16],
    factors: Floats,
    moments: Floats,
    settings: Floats,
    rate: float,
    step: int,
) -> None:
    slopes, means, squares = moments[0], moments[1], moments[2]
    for row in range(rows.ROWS):
        slope = load(w.slopes[row])
        if dot(slope, slope):
            for index in range(factors_of.shape[1]):
                add_to(slopes[factors_of[row, index]], slope)
            store(w.slopes[row], zeros(w.slopes))
    fresh = np.float32(max(0.005, 1 / step))
    for factor in range(len(factors)):
        size, kept = rate * settings[factor, 1], 1 - rate * settings[factor, 2]
        # The tiny number keeps idle moments from the smallest floats, which are slow.
        slope = load(slopes[factor]) + 1e-12
        add_to(means[factor], (slope - load(means[factor])) * 0.1)
        add_to(squares[factor], (slope * slope - load(squares[factor])) * fresh)
        for lane in range(HIDDEN):
            spread = np.sqrt(squares[factor, lane]) + np.float32(_EPSILON)
            slopes[factor, lane] = means[factor, lane] / spread
        store(factors[factor], load(factors[factor]) * kept - load(slopes[factor]) * size)
        store(slopes[factor], zeros(slopes))
    # With a threshold below zero, an empty line would count, and so would the board's size.
    threshold = factors[factors_of[rows.THRESHOLD, 0]]
    store(threshold, rectified(load(threshold)))
