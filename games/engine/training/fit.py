"""Fits the network to winning chances, and the priors to best moves."""

import math

import numpy as np
from numpy.typing import NDArray

from games.engine.jit import on_arrays
from games.engine.network import FACTORS, ROLES, Floats, Weights
from games.engine.patterns import COMBOS, THREATS
from games.engine.state import HIDDEN, OFFSETS, SITUATIONS
from games.engine.training.features import PRIOR_PARTS, PRIORS_A_SITUATION, Examples

_BATCH = 1024
_RATE = 0.01
_DECAY = 0.6
_HELD_OUT = 0.04


def first_weights() -> Weights:
    """Before any games: no opinion of a position, and a liking for threats."""
    rank = np.arange(THREATS, dtype=np.float32)
    return Weights(
        factors=np.zeros((2 * FACTORS, HIDDEN), np.float32),
        hidden_bias=np.zeros((ROLES, HIDDEN), np.float32),
        output=np.zeros(HIDDEN, np.float32),
        combo_priors=np.zeros((len(SITUATIONS), 2, len(COMBOS)), np.float32),
        threat_priors=np.stack([0.4 * rank[:, None] + 0.3 * rank] * len(SITUATIONS)),
        offset_priors=np.zeros((len(SITUATIONS), 2, OFFSETS), np.float32),
    )


def fit(examples: Examples, epochs: int, seed: int, start: Weights | None = None) -> Weights:
    """From a `start`, the steps are smaller, so that what it knows is not lost."""
    chance = np.random.default_rng(seed)
    starts = np.cumsum([0, *examples.move_counts])
    priors = np.zeros(len(SITUATIONS) * PRIORS_A_SITUATION, np.float32)
    if start:
        parts = start.combo_priors, start.threat_priors, start.offset_priors
        priors = np.hstack([part.reshape(len(SITUATIONS), -1) for part in parts]).ravel()
    squares = np.full_like(priors, 30 if start else 0.3)
    for _ in range(2):
        loss = _prior_epoch(
            priors, squares, examples.moves, starts, chance.permutation(len(starts) - 1)
        )
    print(f"  priors: loss {loss:.4f}")
    combos, threats, offsets = np.split(
        priors.reshape(len(SITUATIONS), -1), np.cumsum(PRIOR_PARTS)[:-1], axis=1
    )
    return Weights(
        *_fit_network(examples, epochs, chance, start),
        combo_priors=combos.reshape(-1, 2, len(COMBOS)),
        threat_priors=threats.reshape(-1, THREATS, THREATS),
        offset_priors=offsets.reshape(-1, 2, OFFSETS),
    )


def _fit_network(
    examples: Examples, epochs: int, chance: np.random.Generator, start: Weights | None
) -> tuple[Floats, Floats, Floats]:
    """AdamW on the cross-entropy. Factors that occur in great numbers take smaller steps."""
    inputs, roles, wanted = examples.factors, examples.roles, examples.chances
    sample = inputs[:: max(1, len(wanted) // 50_000)]
    occurrences = np.bincount(sample.indices, minlength=2 * FACTORS)
    sizes = np.bincount(sample.indices, sample.data**2, 2 * FACTORS) / np.maximum(1, occurrences)
    scale = (1 / np.sqrt(np.maximum(1, sizes)))[:, None].astype(np.float32)
    common = (occurrences > sample.shape[0] / 20)[:, None]
    factors = (chance.normal(0, 0.05, (2 * FACTORS, HIDDEN)) * scale * common).astype(np.float32)
    bias = np.full((ROLES, HIDDEN), 0.1, np.float32)
    output = np.resize(np.array([0.4, -0.4], np.float32), HIDDEN)
    anchor, top_rate = np.zeros_like(factors), _RATE
    if start:
        anchor, top_rate = start.factors, _RATE / 8
        factors, bias, output = anchor.copy(), start.hidden_bias.copy(), start.output.copy()
    weights, steps = (
        (factors, bias, output),
        (scale, np.ones(1, np.float32), np.ones(1, np.float32)),
    )
    moments = [(np.zeros_like(weight), np.zeros_like(weight)) for weight in weights]

    # Neighbouring positions are from one game, so they are held out in blocks.
    held = np.arange(len(wanted)) // 500 % round(1 / _HELD_OUT) == 0
    batches = np.array_split(chance.permutation(np.flatnonzero(~held)), (~held).sum() // _BATCH)
    rows = [inputs[batch] for batch in batches]
    total = epochs * len(batches)
    for step in range(total):
        if step % len(batches) == 0:
            order = chance.permutation(len(batches))
        index = order[step % len(batches)]
        batch = batches[index]
        hidden = np.maximum(0, rows[index] @ factors + bias[roles[batch]])
        error = (_sigmoid(hidden @ output) - wanted[batch]) / len(batch)
        inner = np.outer(error, output) * (hidden > 0)
        by_role = np.eye(ROLES, dtype=np.float32)[roles[batch]].T @ inner
        rate = top_rate * min(1, (step + 1) / 100) * (1 + math.cos(math.pi * step / total)) / 2
        for weight, gradient, (mean, square), size in zip(
            weights, (rows[index].T @ inner, by_role, error @ hidden), moments, steps, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / (step + 1)) * (gradient * gradient - square)
            weight -= rate * size * mean / (np.sqrt(square) + 1e-5)
        factors -= rate * _DECAY * (factors - anchor)

    guessed = _sigmoid(np.maximum(0, inputs @ factors + bias[roles]) @ output)
    squared = (guessed - wanted) ** 2
    print(
        f"  network: squared error {squared[~held].mean():.5f}, held out {squared[held].mean():.5f}"
    )
    return weights


def _sigmoid(x: Floats) -> Floats:
    result: Floats = (1 + np.tanh(x / 2)) / 2
    return result


@on_arrays
def _prior_epoch(
    priors: Floats,
    squares: Floats,
    moves: NDArray[np.uint16],
    starts: NDArray[np.int64],
    order: NDArray[np.int64],
) -> float:
    """Adagrad on a softmax over each position's candidates."""
    loss, seen = 0.0, 0
    for position in order:
        rows = moves[starts[position] : starts[position + 1]]
        if len(rows) < 2:
            continue
        odds = np.zeros(len(rows))
        for index in range(len(rows)):
            for feature in rows[index]:
                odds[index] += priors[feature]
        odds = np.exp(odds - odds.max())
        odds /= odds.sum()
        loss, seen = loss - math.log(odds[0]), seen + 1
        odds[0] -= 1
        for index in range(len(rows)):
            for feature in rows[index]:
                squares[feature] += odds[index] ** 2
                priors[feature] -= 0.15 * odds[index] / math.sqrt(squares[feature])
    return loss / seen
