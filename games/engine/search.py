"""Principal variation search. Depths are in moves, and may be fractions."""

from games.engine import pruning, table
from games.engine.candidates import cell_of, generate, prior_of, situation_of, take_best
from games.engine.defences import blocks, find
from games.engine.evaluation import evaluate
from games.engine.fouls import is_legal
from games.engine.jit import at, compiled, helper, recurse, wide
from games.engine.patterns import MAKES_FIVE, MAKES_FOUR, MAKES_OPEN_FOUR
from games.engine.position import lift, place
from games.engine.state import (
    CALM,
    DECIDED,
    MAX_PLY,
    NO_MOVE,
    WIN,
    State,
    count_of,
    has_four,
    out_of_time,
    ply_of,
    threat_at,
)
from games.engine.threats import win_at_a_glance, win_by_fours


@helper
def _score_by_fours(s: State, ply: int) -> int:
    length = win_by_fours(s, s.four_limit, NO_MOVE) if has_four(s, s.side) else 0
    return WIN - ply - length if length else 0


@compiled
def search(s: State, alpha: int, beta: int, depth: float, expect_cut: bool) -> int:
    """The score for the side to move. It means nothing once the search is out of time.

    It is one function because Numba cannot cache two that call each other.
    """
    ply, side = ply_of(s), s.side
    moves, on_line = s.moves[at(ply)], beta - alpha > 1
    s.nodes += 1
    if ply:
        glance = win_at_a_glance(s)
        if glance:
            return WIN - ply - glance
        if out_of_time(s) or ply >= MAX_PLY - 4:
            return evaluate(s)
        if count_of(s, 1 - side, MAKES_FIVE):
            best, deeper = -(WIN - ply - 2), depth + s.block_extension
            s.statics[at(ply)] = -s.statics[at(ply - 1)]
            for index in range(blocks(s, moves)):
                place(s, moves[at(index)])
                best = max(best, -recurse(s, -beta, -alpha, deeper, not expect_cut))
                lift(s)
            return best
        # A quicker win has been found elsewhere than any that could follow from here.
        if alpha >= WIN - ply - 3:
            return alpha
        if beta <= -(WIN - ply - 4):
            return beta

    if depth <= 0:
        static = evaluate(s)
        return static if static >= beta else _score_by_fours(s, ply) or static
    excluded = s.excluded[at(ply)]
    entry = table.probe(s) if ply and not excluded else 0
    first, stored, bound = table.move_in(entry), table.score_in(entry, ply), table.bound_in(entry)
    if not on_line and table.settles(entry, stored, beta, depth):
        return stored
    static = s.statics[at(ply)] = evaluate(s)
    threatened = count_of(s, 1 - side, MAKES_OPEN_FOUR) > 0
    improving = ply >= 2 and static > s.statics[at(ply - 2)]

    if ply and not excluded:
        if not on_line and abs(beta) < DECIDED:
            guess = stored if bound & (table.LOWER if stored > static else table.UPPER) else static
            if beta + pruning.safe_lead(s, depth, improving, threatened) <= guess < DECIDED:
                return guess
            if guess + pruning.hopeless_deficit(s, depth) < alpha:
                return _score_by_fours(s, ply) or guess
        by_fours = 0 if entry else _score_by_fours(s, ply)
        if by_fours:
            table.store(s, ply, NO_MOVE, by_fours, table.LOWER, depth)
            return by_fours
    if ply and not first:
        depth -= pruning.unguided_reduction(s, depth, on_line or expect_cut)

    # The table's move is searched deeper if it is singular: no other comes close to it.
    extension = 0.0
    if first and pruning.may_be_singular(entry, stored, depth):
        rival = wide(stored - s.singular_margin * depth)
        s.excluded[at(ply)] = first
        others = recurse(s, rival - 1, rival, depth / 2, expect_cut)
        s.excluded[at(ply)] = NO_MOVE
        if others < rival:
            extension = s.singular_extension
        elif rival >= beta:
            return int(rival)

    best, best_move, tried, top_prior = -WIN, NO_MOVE, 0, 0
    situation, count, index = CALM, -1 if ply else s.root_count, 0
    while True:
        cell, shortfall = first, 0
        # The table's move often cuts off, so the rest are not generated until it has failed.
        if tried or not first:
            if count < 0:
                situation = situation_of(s, ply)
                count = generate(s, ply, situation)
            if index >= count:
                break
            packed = take_best(moves, index, count) if ply else s.root_moves[at(index)]
            top_prior = top_prior if index else prior_of(packed)
            cell, shortfall = cell_of(packed), max(0, top_prior - prior_of(packed))
            index += 1
            # Nothing is pruned until some move avoids a loss, so a proved result is sound.
            if (
                ply
                and best > -DECIDED
                and pruning.has_tried_enough(s, depth, tried, shortfall, improving)
            ):
                break
            if cell in (first, excluded) or not is_legal(s, cell):
                continue
        defends = threatened and threat_at(s, side, cell) < MAKES_FOUR
        below = depth - (s.defence_cost if defends else 1) + (0 if tried else extension)
        table.fetch_ahead(s, cell)
        place(s, cell)
        score = alpha + 1
        if tried or not on_line:
            less = pruning.reduction(
                s, depth, tried, shortfall, expect_cut, on_line, improving, threatened, defends
            )
            less = max(0.0, min(less, below - 0.5))
            score = -recurse(s, -alpha - 1, -alpha, below - less, tried > 0 or not expect_cut)
            if score > alpha and less > 0.5:
                score = -recurse(s, -alpha - 1, -alpha, below, not expect_cut)
        if on_line and score > alpha and (not tried or score < beta or not ply):
            score = -recurse(s, -beta, -alpha, below, not on_line)
        lift(s)
        if out_of_time(s):
            return 0
        tried += 1
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, cell
            if ply == 0:
                s.root_best, s.root_score = cell, score
            if score >= beta:
                break

    if not tried:
        # There is no defence, or else the board is full.
        return alpha if excluded else 0 if situation == CALM else -(WIN - ply - 4)
    if ply and best >= beta and situation == CALM and not threatened:
        pruning.learn(s, best_move, moves, index - 1, depth)
    if ply and not excluded:
        kind = table.LOWER if best >= beta else table.EXACT if best_move else table.UPPER
        table.store(s, ply, best_move or first, best, kind, depth)
    return best


@compiled
def root_blocks(s: State) -> int:
    return blocks(s, s.moves[0])


@compiled
def expected_move(s: State) -> int:
    """The five, the block of one, or the table's move; else NO_MOVE."""
    forced = find(s, s.side, MAKES_FIVE) or find(s, 1 - s.side, MAKES_FIVE)
    cell = forced or find(s, s.side, MAKES_OPEN_FOUR) or table.move_in(table.probe(s))
    return cell if cell and is_legal(s, cell) else NO_MOVE
