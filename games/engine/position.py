"""Placing and lifting stones, with every pattern and count kept up to date."""

from games.engine.jit import at, compiled, helper, inlined, wide
from games.engine.patterns import BLACK, MAKES_FOUR, WHITE
from games.engine.state import BORDER, CELLS, STEPS, WIDTH, WORDS, State, is_free
from games.engine.vectors import copy_row, lowest_bit

_SIDE_KEY = 0x2545F4914F6CDD1D


@inlined
def line_of(cell: int, direction: int) -> tuple[int, int]:
    """Which line of that direction a cell is on, and how far along it."""
    row, column = cell >> 5, cell & WIDTH - 1
    if direction == 0:
        return row, column
    if direction == 1:
        return column, row
    return (column - row + WIDTH if direction == 2 else column + row), column


@inlined
def toggle_stone(s: State, cell: int, code: int) -> None:
    """Change the lines alone, which is enough to read patterns from."""
    for direction in range(4):
        line, along = line_of(cell, direction)
        s.lines[direction, at(line)] ^= code << 2 * along


@inlined
def patterns_in(s: State, line_bits: int, along: int) -> int:
    """Black's pattern at a place on a line, with white's in the next four bits."""
    bits = line_bits >> 2 * (along - BORDER)
    return int(s.line_patterns[at((bits & 0x3FF | bits >> 2 & 0xFFC00) & s.window_mask)])


@inlined
def read_pattern(s: State, colour: int, cell: int, direction: int) -> int:
    line, along = line_of(cell, direction)
    return patterns_in(s, s.lines[direction, at(line)], along) >> 4 * colour & 15


@inlined
def _change_patterns(s: State, cell: int, entry: int) -> int:
    """For a new stone. Every point that changes goes in the journal, whose new end is returned.

    Which ones do is hard for the processor to foresee, so no branch depends on it.
    """
    s.journal[at(entry), 0], s.journal[at(entry), 1] = cell, s.points[at(cell)]
    s.points[at(cell)] = 0
    entry += 1
    for direction in range(4):
        line, along = line_of(cell, direction)
        bits, shift, step = s.lines[direction, at(line)], 4 * direction, STEPS[direction]
        free = ~(bits | bits >> 1) & s.within_reach << 2 * (along - BORDER)
        while free:
            there = lowest_bit(free) >> 1
            free &= free - 1
            neighbour, both = cell + (there - along) * step, patterns_in(s, bits, there)
            old = s.points[at(neighbour)]
            change = ((both & 15 | both >> 4 << 16) ^ old >> shift) & 0xF000F
            s.points[at(neighbour)] = old ^ change << shift
            s.journal[at(entry), 0], s.journal[at(entry), 1] = neighbour, old
            entry += change != 0
    return entry


@inlined
def _change_threat(s: State, frame: int, colour: int, cell: int, old: int, new: int) -> int:
    """Returns what to add to that colour's counts."""
    flipped = (old >= MAKES_FOUR) != (new >= MAKES_FOUR)
    s.fours[at(frame), at(WORDS * colour + (cell >> 6))] ^= wide(flipped) << (cell & 63)
    return int(s.count_units[at(new)] - s.count_units[at(old)])


@compiled
def place(s: State, cell: int) -> None:
    """Play a free cell for the side to move."""
    side, frame = s.side, s.stones + 1
    copy_row(s.fours[at(frame)], s.fours[at(frame - 1)])
    for word in range(WORDS):
        s.near[at(frame), word] = s.near[at(frame - 1), word] | s.surroundings[at(cell), word]
    s.stones, s.side, s.played[at(frame)] = frame, 1 - side, cell
    s.key ^= s.stone_keys[at(side), at(cell)]
    s.free[at(cell >> 6)] ^= 1 << (cell & 63)
    toggle_stone(s, cell, side + 1)

    start = s.journal_start[at(frame - 1)]
    end = s.journal_start[at(frame)] = _change_patterns(s, cell, start)
    black_counts, white_counts = s.counts[at(frame - 1), BLACK], s.counts[at(frame - 1), WHITE]
    for entry in range(start, end):
        changed, old = s.journal[at(entry), 0], s.journal[at(entry), 1]
        patterns = s.points[at(changed)] & 0xFFFFFFFF
        black = wide(s.meanings[BLACK, at(patterns & 0xFFFF)])
        white = wide(s.meanings[WHITE, at(patterns >> 16)])
        s.points[at(changed)] = patterns | black << 32 | white << 48
        black_counts += _change_threat(s, frame, BLACK, changed, old >> 44 & 15, black >> 12)
        white_counts += _change_threat(s, frame, WHITE, changed, old >> 60 & 15, white >> 12)
    s.counts[at(frame), BLACK], s.counts[at(frame), WHITE] = black_counts, white_counts


@compiled
def lift(s: State) -> None:
    """Take back the last stone."""
    frame, side = s.stones, 1 - s.side
    cell = s.played[at(frame)]
    for entry in range(s.journal_start[at(frame - 1)], s.journal_start[at(frame)]):
        s.points[at(s.journal[at(entry), 0])] = s.journal[at(entry), 1]
    toggle_stone(s, cell, side + 1)
    s.free[at(cell >> 6)] ^= 1 << (cell & 63)
    s.key ^= s.stone_keys[at(side), at(cell)]
    s.stones, s.side, s.stones_kept = frame - 1, side, min(s.stones_kept, frame - 1)


@inlined
def key_of(s: State) -> int:
    return int(s.key ^ s.side * _SIDE_KEY)


@inlined
def key_after(s: State, cell: int) -> int:
    return int(key_of(s) ^ s.stone_keys[at(s.side), at(cell)] ^ _SIDE_KEY)


@helper
def _open_board(s: State, size: int) -> None:
    for direction in range(4):
        for line in range(2 * WIDTH):
            s.lines[direction, line] = -1
    for word in range(WORDS):
        s.free[word] = 0
    for row in range(BORDER, BORDER + size):
        for cell in range(row * WIDTH + BORDER, row * WIDTH + BORDER + size):
            if not s.walls[cell]:
                toggle_stone(s, cell, 3)
                s.free[cell >> 6] |= 1 << (cell & 63)


@compiled
def clear(s: State, size: int) -> None:
    """Empty the board."""
    _open_board(s, size)
    s.stones = s.side = s.key = 0
    for cell in range(CELLS):
        point = 0
        if is_free(s, cell):
            for colour in range(2):
                patterns = 0
                for direction in range(4):
                    patterns |= read_pattern(s, colour, cell, direction) << 4 * direction
                point |= (patterns | wide(s.meanings[colour, patterns]) << 32) << 16 * colour
        s.points[cell] = point
