"""The only moves worth trying when the opponent threatens to win."""

from games.engine.fouls import is_legal
from games.engine.jit import at, helper, inlined
from games.engine.patterns import (
    CARO,
    FIVE,
    FOUR,
    MAKES_FIVE,
    MAKES_FOUR,
    MAKES_FOUR_THREE,
    MAKES_OPEN_FOUR,
    OPEN_THREE,
)
from games.engine.position import line_of, patterns_in
from games.engine.state import (
    NO_MOVE,
    STEPS,
    WORDS,
    State,
    count_of,
    pattern_at,
    threat_at,
)
from games.engine.vectors import lowest_bit


@helper
def find(s: State, colour: int, threat: int) -> int:
    """A cell with this threat, which must be a four or better."""
    for word in range(WORDS):
        bits = s.fours[at(s.stones), at(WORDS * colour + word)]
        while bits:
            cell = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            if threat_at(s, colour, cell) == threat:
                return cell
    return NO_MOVE


@helper
def _spoil(s: State, target: int, threat: int, out: State, survivors: int) -> int:
    """List the cells where a stone takes the opponent's threat at `target` below `threat`.

    With `survivors` at 0 or more, only among the cells that the previous call listed.
    """
    attacker, wanted = 1 - s.side, s.mark
    s.mark += 1
    count = 0
    if survivors < 0 or s.marks[at(target)] == wanted:
        out[0], s.marks[at(target)], count = target, s.mark, 1
    patterns = s.points[at(target)] >> 16 * attacker & 0xFFFF
    least = FIVE if threat == MAKES_FIVE else FOUR if threat == MAKES_OPEN_FOUR else OPEN_THREE
    for direction in range(4):
        if pattern_at(s, attacker, target, direction) < least:
            continue
        line, along = line_of(target, direction)
        bits, others = s.lines[direction, at(line)], patterns & ~(15 << 4 * direction)
        for distance in range(-s.reach, s.reach + 1):
            cell, shift = target + distance * STEPS[direction], 2 * (along + distance)
            if (
                not distance
                or bits >> shift & 3
                or (survivors >= 0 and s.marks[at(cell)] != wanted)
            ):
                continue
            left = patterns_in(s, bits | s.side + 1 << shift, along) >> 4 * attacker & 15
            if s.meanings[at(attacker), at(others | left << 4 * direction)] >> 12 < threat:
                out[at(count)], s.marks[at(cell)] = cell, s.mark
                count += 1
    return count


@helper
def spoilers(s: State, threat: int, out: State) -> int:
    """List the cells that undo every one of the opponent's threats of this kind.

    Until the next call, `is_spoiler` is true of exactly these.
    """
    attacker, count = 1 - s.side, -1
    for word in range(WORDS):
        bits = s.fours[at(s.stones), at(WORDS * attacker + word)]
        while bits:
            cell = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            if threat_at(s, attacker, cell) == threat:
                count = _spoil(s, cell, threat, out, count)
    return max(0, count)


@inlined
def is_spoiler(s: State, cell: int) -> bool:
    return bool(s.marks[at(cell)] == s.mark)


@helper
def blocks(s: State, out: State) -> int:
    """List the legal answers to a four. Only caro has more than one: the far end counts too."""
    if s.rule == CARO:
        return spoilers(s, MAKES_FIVE, out)
    if count_of(s, 1 - s.side, MAKES_FIVE) > 1:
        return 0
    out[0] = find(s, 1 - s.side, MAKES_FIVE)
    return 1 if is_legal(s, out[0]) else 0


@helper
def four_three_is_real(s: State, out: State) -> bool:
    """Whether the opponent's four-three would win, as no forced block would itself be a four."""
    attacker = 1 - s.side
    count = _spoil(s, find(s, attacker, MAKES_FOUR_THREE), MAKES_FOUR_THREE, out, -1)
    counters = 0
    for index in range(count):
        counters += threat_at(s, s.side, out[index]) >= MAKES_FOUR
    return counters == 0
