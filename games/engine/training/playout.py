"""One game of self-play, all compiled: beside searches this short, calls from Python are slow."""

import numpy as np
from numpy.typing import NDArray

from games.engine.candidates import cell_of, generate, situation_of, take_best
from games.engine.defences import blocks
from games.engine.fouls import is_legal
from games.engine.jit import helper, on_arrays, wide
from games.engine.patterns import MAKES_FIVE
from games.engine.position import lift, place
from games.engine.search import search
from games.engine.state import DECIDED, NO_MOVE, WIN, State, count_of, out_of_time
from games.engine.threats import win_at_a_glance

PLY, PLAYED, BEST, SCORE = range(4)
"""The columns of a turn. The best cell is `NO_MOVE` in the opening, which is not searched."""

# Now and then a side plays a lesser move, so that the data has the lopsided positions that
# a search meets.
_SLIP_CHANCE, _SLIPS = 0.05, 6
_WINDOW = 60
_MOST_DEPTH = 30


@helper
def _list_root_moves(s: State) -> int:
    listed = s.moves[0]
    if count_of(s, 1 - s.side, MAKES_FIVE):
        count = blocks(s, listed)
    else:
        count = generate(s, 0, situation_of(s, 0))
    s.root_count = 0
    for index in range(count):
        packed = s.root_moves[s.root_count] = take_best(listed, index, count)
        s.root_count += is_legal(s, cell_of(packed))
    return int(s.root_count)


@helper
def _deepen(s: State, nodes: int, score: int) -> int:
    """Brings the best root move to the front. A round is begun only if it is likely to finish."""
    s.nodes, s.node_limit = 0, 4 * nodes
    for depth in range(1, _MOST_DEPTH):
        alpha, beta = (score - _WINDOW, score + _WINDOW) if depth > 2 else (-WIN, WIN)
        while True:
            s.root_best = NO_MOVE
            result = search(s, wide(alpha), wide(beta), float(depth), False)
            if s.root_best:
                score, index = s.root_score, 0
                while cell_of(s.root_moves[index]) != s.root_best:
                    index += 1
                for earlier in range(index, 0, -1):
                    moved = s.root_moves[earlier]
                    s.root_moves[earlier] = s.root_moves[earlier - 1]
                    s.root_moves[earlier - 1] = moved
            if out_of_time(s) or alpha < result < beta:
                break
            alpha, beta = (-WIN, beta) if result <= alpha else (alpha, WIN)
        if 3 * s.nodes > 2 * nodes or abs(score) > DECIDED:
            break
    return score


@on_arrays
def play_out(s: State, turns: NDArray[np.int16], nodes: int, seed: int) -> int:
    """Plays on until the result is proved or `turns` is full, and says how many rows it wrote.

    The position is left as it was.
    """
    np.random.seed(seed)
    opening, score, decided = s.stones, 0, 0
    for ply in range(opening):
        turns[ply, PLAYED] = s.played[ply + 1]
    while s.stones < len(turns) and decided < 2 and not win_at_a_glance(s):
        s.root_stones, turn = s.stones, turns[s.stones]
        count = _list_root_moves(s)
        if not count:
            break
        is_forced = count == 1 and count_of(s, 1 - s.side, MAKES_FIVE)
        score = -score if is_forced else _deepen(s, nodes, -score if not decided else 0)
        decided = decided + 1 if abs(score) > DECIDED else 0
        slips = not decided and np.random.random() < _SLIP_CHANCE
        rank = np.random.randint(min(count, _SLIPS)) if slips else 0
        turn[PLAYED], turn[BEST] = cell_of(s.root_moves[rank]), cell_of(s.root_moves[0])
        turn[SCORE] = score
        place(s, turn[PLAYED])
    length = int(s.stones)
    turns[:, PLY] = np.arange(len(turns))
    while s.stones > opening:
        lift(s)
    return length
