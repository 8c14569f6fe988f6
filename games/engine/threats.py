"""Wins by force: those seen at a glance, by continuous fours (VCF), and by threats (VCT).

Each function gives the number of moves, by both sides, up to and including the five; or 0.
"""

from games.engine.candidates import cell_of, generate, situation_of, take_best
from games.engine.defences import blocks, find
from games.engine.fouls import is_legal
from games.engine.jit import at, compiled, inlined, recurse
from games.engine.patterns import (
    MAKES_DOUBLE_THREE,
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_FOUR_AND_MORE,
    MAKES_FOUR_THREE,
    MAKES_OPEN_FOUR,
    MAKES_THREE_AND_MORE,
    SUSPECT,
)
from games.engine.position import lift, place
from games.engine.state import (
    CALM,
    CELLS,
    MAX_PLY,
    NO_MOVE,
    WORDS,
    State,
    count_of,
    has_four,
    out_of_time,
    ply_of,
    threat_at,
    threats_are_sure,
)
from games.engine.vectors import lowest_bit

_FURTHEST_ON_A_LINE = 8


@inlined
def win_at_a_glance(s: State) -> int:
    own, other = s.side, 1 - s.side
    if count_of(s, own, MAKES_FIVE):
        return 1
    if count_of(s, other, MAKES_FIVE):
        return 0
    if count_of(s, own, MAKES_OPEN_FOUR):
        return 3
    doubles = count_of(s, own, MAKES_FOUR_THREE) + count_of(s, own, MAKES_DOUBLE_THREE)
    return (
        5 if doubles and s.four_limit and threats_are_sure(s, own) and not has_four(s, other) else 0
    )


@compiled
def win_by_fours(s: State, fours_left: int, last: int) -> int:
    """After a four at `last`, only fours in line with it are tried. NO_MOVE tries them all."""
    ply, own, other = ply_of(s), s.side, 1 - s.side
    if fours_left <= 0 or ply + 2 >= MAX_PLY or out_of_time(s):
        return 0
    forced = find(s, other, MAKES_FIVE) if count_of(s, other, MAKES_FIVE) else NO_MOVE
    # A four that makes nothing else leads nowhere, unless black may not block it.
    least = MAKES_FOUR if forced or count_of(s, other, SUSPECT) else MAKES_FOUR_AND_MORE
    for word in range(WORDS):
        bits = s.fours[at(s.stones), at(WORDS * own + word)]
        while bits:
            cell = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            threat = threat_at(s, own, cell)
            apart = last and not 0 < s.offsets[at(CELLS + cell - last)] <= _FURTHEST_ON_A_LINE
            if (
                cell != forced
                if forced
                else threat < least or (apart and threat < MAKES_FOUR_THREE)
            ):
                continue
            s.nodes += 1
            place(s, cell)
            length = 0
            if not count_of(s, other, MAKES_FIVE):
                answers = blocks(s, s.moves[at(ply + 1)])
                length = 0 if answers else 1
                if answers == 1:
                    s.nodes += 1
                    place(s, s.moves[at(ply + 1), 0])
                    length = win_at_a_glance(s) or recurse(s, fours_left - 1, cell)
                    lift(s)
            lift(s)
            if length:
                s.root_best = cell if ply == 0 else s.root_best
                return length + 2
    return 0


@inlined
def _keep_threats(s: State, moves: State, count: int) -> int:
    kept = 0
    for index in range(count):
        moves[at(kept)] = moves[at(index)]
        kept += threat_at(s, s.side, cell_of(moves[at(index)])) >= MAKES_THREE_AND_MORE
    return kept


@compiled
def win_by_threats(s: State, attacker: int, threats_left: int) -> int:
    """The attacker threatens to win with every move, and every defence is tried.

    A win that it finds from the root is proved, and its first move is left in `s.root_best`.
    """
    ply, attacking = ply_of(s), s.side == attacker
    s.nodes += 1
    if out_of_time(s) or ply + 4 >= MAX_PLY:
        return 0
    glance = win_at_a_glance(s) if ply else 0
    if glance:
        return glance if attacking else 0
    moves, forced = s.moves[at(ply)], count_of(s, 1 - s.side, MAKES_FIVE) > 0
    if forced:
        count = blocks(s, moves)
    else:
        fours = win_by_fours(s, MAX_PLY, NO_MOVE) if attacking and ply else 0
        if fours:
            return fours
        situation = situation_of(s, ply)
        if (attacking and threats_left <= 0) or (not attacking and situation == CALM):
            return 0
        count = generate(s, ply, situation)
        if attacking and situation == CALM:
            count = _keep_threats(s, moves, count)
    longest = 1 if forced else 3 if count_of(s, attacker, MAKES_OPEN_FOUR) else 5
    for index in range(count):
        cell = cell_of(take_best(moves, index, count))
        if not is_legal(s, cell):
            continue
        # Later tries are less likely, so they use up more of the allowance.
        cost = 1 + index // 3 if attacking and not forced else 0
        if cost > threats_left:
            break
        place(s, cell)
        length = recurse(s, attacker, threats_left - cost)
        lift(s)
        if attacking and length:
            s.root_best = cell if ply == 0 else s.root_best
            return int(length + 1)
        if not attacking and not length:
            return 0
        longest = max(longest, length)
    return 0 if attacking else longest + 1
