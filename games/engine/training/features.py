"""Turns self-play records into the numbers that the evaluation and the priors look at."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from games.engine import network
from games.engine.candidates import cell_of, generate, situation_of
from games.engine.evaluation import offset_from
from games.engine.geometry import cell_at
from games.engine.jit import on_arrays
from games.engine.patterns import BLACK, COMBOS, MAKES_FIVE, THREATS, WHITE
from games.engine.searcher import Searcher
from games.engine.state import (
    CELLS,
    MAX_MOVES,
    OFFSETS,
    SITUATIONS,
    State,
    combo_at,
    count_of,
    threat_at,
)
from games.engine.threats import win_at_a_glance
from games.engine.training.selfplay import Record
from games.rules import Colour

_COMBOS = len(COMBOS)
PRIOR_PARTS = (2 * _COMBOS, THREATS * THREATS, 2 * OFFSETS)
PRIORS_A_SITUATION = sum(PRIOR_PARTS)
assert len(SITUATIONS) * PRIORS_A_SITUATION < 1 << 16


@dataclass
class Examples:
    factors: Any
    """A sparse row for each position: how often each factor occurs, less on an empty board."""
    roles: NDArray[np.int64]
    chances: NDArray[np.float32]
    moves: NDArray[np.uint16]
    """For each candidate, its five priors. A position's best move comes first."""
    move_counts: NDArray[np.int64]

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        names = ("roles", "chances", "moves", "move_counts")
        arrays = [np.concatenate([getattr(part, name) for part in parts]) for name in names]
        return cls(sparse.vstack([part.factors for part in parts], format="csr"), *arrays)


def examples(searcher: Searcher, records: list[Record]) -> Examples:
    s = searcher.state
    columns, values, roles, chances, moves = [], [], [], [], []
    for record in records:
        searcher.set_position(record.rule, record.size, [], Colour.BLACK)
        s["four_limit"], empty = 1, _combo_counts(s)
        stones = [(move, Colour.of_ply(ply)) for ply, move in enumerate(record.moves)]
        for ply, best, chance in record.labels:
            searcher.set_position(record.rule, record.size, stones[:ply], Colour.of_ply(ply))
            if _is_quiet(s):
                row = _factor_counts(_combo_counts(s) - empty, _factor_rows(s["rule"], s["side"]))
                columns.append(np.flatnonzero(row).astype(np.int32))
                values.append(row[columns[-1]])
                roles.append(network.role_of(s["rule"], s["side"]))
                chances.append(chance)
                moves.append(_move_features(s, cell_at(best)))
    starts = np.cumsum([0, *map(len, columns)])
    matrix = sparse.csr_array(
        (np.concatenate(values), np.concatenate(columns), starts), (len(roles), 2 * network.FACTORS)
    )
    counts = np.array([len(candidates) for candidates in moves])
    return Examples(
        matrix, np.array(roles), np.array(chances, np.float32), np.concatenate(moves), counts
    )


@cache
def _factor_rows(rule: int, to_move: int) -> NDArray[np.int64]:
    return np.array([network.factors_of(rule, to_move, colour) for colour in (BLACK, WHITE)])


@on_arrays
def _is_quiet(s: State) -> bool:
    """Whether a search would ever ask the network about this position."""
    return not win_at_a_glance(s) and not count_of(s, 1 - s.side, MAKES_FIVE)


@on_arrays
def _combo_counts(s: State) -> NDArray[np.int32]:
    counts = np.zeros((2, _COMBOS), np.int32)
    for colour in range(2):
        for cell in range(CELLS):
            counts[colour, combo_at(s, colour, cell)] += 1
    return counts


@on_arrays
def _factor_counts(combos: NDArray[np.int32], factors: NDArray[np.int64]) -> NDArray[np.float32]:
    counts = np.zeros(2 * network.FACTORS, np.float32)
    for colour in range(2):
        for combo in np.flatnonzero(combos[colour]):
            for factor in factors[colour, combo]:
                counts[factor] += combos[colour, combo]
    return counts


@on_arrays
def _move_features(s: State, best: int) -> NDArray[np.uint16]:
    """Empty if the best move is not among the candidates."""
    situation, own, other = situation_of(s, 0), s.side, 1 - s.side
    rows, count, seen = np.zeros((MAX_MOVES + 1, 5), np.uint16), 1, False
    for index in range(generate(s, 0, situation)):
        cell = cell_of(s.moves[0, index])
        row = rows[0] if cell == best else rows[count]
        seen |= cell == best
        count += cell != best
        row[0] = combo_at(s, own, cell)
        row[1] = _COMBOS + combo_at(s, other, cell)
        row[2] = 2 * _COMBOS + THREATS * threat_at(s, own, cell) + threat_at(s, other, cell)
        row[3] = 2 * _COMBOS + THREATS * THREATS + offset_from(s, 0, cell)
        row[4] = 2 * _COMBOS + THREATS * THREATS + OFFSETS + offset_from(s, 1, cell)
        row += np.uint16(situation * PRIORS_A_SITUATION)
    return rows[: count if seen else 0].copy()
