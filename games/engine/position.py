"""Placing and lifting stones, with every pattern, count and sum kept up to date."""

from games.engine.jit import at, compiled, helper, inlined, wide
from games.engine.patterns import MAKES_FOUR
from games.engine.state import BORDER, CELLS, STEPS, WIDTH, WORDS, State, is_free
from games.engine.vectors import add_difference, copy_row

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
def _set_point(s: State, frame: int, cell: int, old: int, patterns: int) -> None:
    new = patterns
    for colour in range(2):
        before = old >> 32 + 16 * colour & 0xFFFF
        after = wide(s.meanings[colour, at(patterns >> 16 * colour & 0xFFFF)])
        new |= after << 32 + 16 * colour
        if after != before:
            rows = s.embeddings[colour]
            add_difference(s.sums[at(frame)], rows[at(after & 4095)], rows[at(before & 4095)])
            s.counts[at(frame), at(16 * colour + (before >> 12))] -= 1
            s.counts[at(frame), at(16 * colour + (after >> 12))] += 1
            if (before >> 12 >= MAKES_FOUR) != (after >> 12 >= MAKES_FOUR):
                s.fours[at(frame), at(WORDS * colour + (cell >> 6))] ^= 1 << (cell & 63)
    s.points[at(cell)] = new


@inlined
def _note(s: State, entry: int, cell: int, old: int) -> int:
    s.journal[at(entry), 0] = cell
    s.journal[at(entry), 1] = old
    return entry + 1


@compiled
def place(s: State, cell: int) -> None:
    """Play a free cell for the side to move."""
    side, frame = s.side, s.stones + 1
    copy_row(s.sums[at(frame)], s.sums[at(frame - 1)])
    copy_row(s.counts[at(frame)], s.counts[at(frame - 1)])
    copy_row(s.fours[at(frame)], s.fours[at(frame - 1)])
    for word in range(WORDS):
        s.near[at(frame), word] = s.near[at(frame - 1), word] | s.surroundings[at(cell), word]
    s.stones, s.side, s.played[at(frame)] = frame, 1 - side, cell
    s.key ^= s.stone_keys[at(side), at(cell)]
    s.free[at(cell >> 6)] ^= 1 << (cell & 63)
    toggle_stone(s, cell, side + 1)

    entry = _note(s, s.journal_start[at(frame - 1)], cell, s.points[at(cell)])
    _set_point(s, frame, cell, s.points[at(cell)], 0)
    for direction in range(4):
        line, along = line_of(cell, direction)
        bits, shift, step = s.lines[direction, at(line)], 4 * direction, STEPS[direction]
        for distance in range(-s.reach, s.reach + 1):
            if bits >> 2 * (along + distance) & 3 == 0:
                neighbour = cell + distance * step
                both, old = patterns_in(s, bits, along + distance), s.points[at(neighbour)]
                change = ((both & 15 | both >> 4 << 16) ^ old >> shift) & 0xF000F
                if change:
                    entry = _note(s, entry, neighbour, old)
                    _set_point(s, frame, neighbour, old, (old ^ change << shift) & 0xFFFFFFFF)
    s.journal_start[at(frame)] = entry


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
    s.stones, s.side = frame - 1, side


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
    """Empty the board. Sums start at zero on any size, so that one network serves them all."""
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
