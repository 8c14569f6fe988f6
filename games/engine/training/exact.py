"""The solvers with which puzzles are worked out. The site never loads them."""

from games.engine.candidates import cell_of, generate, take_best
from games.engine.defences import blocks
from games.engine.fouls import is_legal
from games.engine.jit import at, compiled, helper, wide
from games.engine.patterns import (
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_OPEN_FOUR,
    MAKES_THREE,
    MAKES_TWO,
    NOTHING,
    RENJU,
    SUSPECT,
)
from games.engine.position import lift, place
from games.engine.state import (
    CELLS,
    FACING_THREE,
    MAX_PLY,
    NO_MOVE,
    WORDS,
    State,
    count_of,
    out_of_time,
    ply_of,
    threat_at,
)
from games.engine.threats import win_by_fours, win_by_threats
from games.engine.vectors import lowest_bit

_QUIETEST = 4
"""With this many moves left, a move that makes only a two is tried. With more it takes a three."""


@helper
def _list_points(s: State, out: State, colour: int, least: int) -> int:
    """The free cells that are worth at least so much to this colour, packed for `take_best`."""
    count = 0
    for word in range(WORDS):
        bits = s.free[word]
        while bits:
            cell = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            threat = threat_at(s, colour, cell)
            if threat >= least or threat == SUSPECT:
                out[at(count)] = (2 * threat + threat_at(s, 1 - colour, cell)) * CELLS + cell
                count += 1
    return count


@compiled
def wins_in(s: State, attacker: int, moves: int) -> bool:
    """Whether the attacker, to move or not, makes five within so many moves of its own.

    True is proved. False means nothing once the node limit is reached.
    """
    s.nodes += 1
    ply, attacking = ply_of(s), s.side == attacker
    if moves < 1 or out_of_time(s):
        return False
    if count_of(s, s.side, MAKES_FIVE):
        return bool(attacking)
    listed, forced = s.moves[at(ply)], count_of(s, 1 - s.side, MAKES_FIVE) > 0
    if attacking and not forced and moves >= 2 and count_of(s, attacker, MAKES_OPEN_FOUR):
        return True
    if attacking and (moves == 1 or (moves == 2 and s.rule != RENJU and not forced)):
        return False
    if attacking and moves > 2 and wins_in(s, wide(attacker), wide(moves - 1)):
        return True
    if forced:
        count = blocks(s, listed)
    elif attacking:
        least = MAKES_FOUR if moves == 2 else MAKES_TWO if moves == _QUIETEST else MAKES_THREE
        count = _list_points(s, listed, attacker, least)
    elif moves >= 2 and count_of(s, attacker, MAKES_OPEN_FOUR):
        count = generate(s, ply, FACING_THREE)
    else:
        # A move that threatens nothing even if the defender passes cannot be the quickest.
        s.side = attacker
        threatens = wins_in(s, wide(attacker), wide(min(moves, _QUIETEST))) or (
            moves > _QUIETEST and win_by_fours(s, wide(moves - 1), wide(NO_MOVE)) > 0
        )
        s.side = 1 - attacker
        if not threatens:
            return False
        count = _list_points(s, listed, attacker, NOTHING)
    for index in range(count):
        cell = cell_of(take_best(listed, index, count))
        if is_legal(s, cell):
            place(s, cell)
            wins = wins_in(s, wide(attacker), wide(moves - attacking))
            lift(s)
            if wins == attacking:
                return wins
    return not attacking


@compiled
def escapes(s: State, nodes: int, most: int) -> int:
    """List in `root_moves` up to `most` moves after which `nodes` prove no win by threats."""
    attacker, listed, found = 1 - s.side, s.moves[at(ply_of(s))], 0
    count = _list_points(s, listed, attacker, NOTHING)
    for index in range(count):
        cell = cell_of(take_best(listed, index, count))
        if found == most or not is_legal(s, cell):
            continue
        lost = False
        if threat_at(s, s.side, cell) != MAKES_FIVE:
            place(s, cell)
            s.nodes, s.node_limit = 0, nodes
            for threats in range(1, MAX_PLY // 4):
                before = s.nodes
                lost = win_by_threats(s, wide(attacker), wide(threats)) > 0
                if lost or out_of_time(s) or s.nodes - before < threats:
                    break
            lift(s)
        if not lost:
            s.root_moves[at(found)] = cell
            found += 1
    return found
