"""Everything that a search reads or writes, in one record: Numba is fastest that way."""

from typing import Any

import numpy as np

from games.engine.jit import at, inlined
from games.engine.margins import Margins
from games.engine.patterns import (
    BLACK,
    CARO,
    COMBOS,
    MAKES_DOUBLE_THREE,
    MAKES_FOUR,
    RENJU,
    SUSPECT,
    THREATS,
)
from games.engine.vectors import FLOAT_LANES, LANES
from games.engine.windows import WINDOWS

State = Any

# A cell is `row * WIDTH + column` on a board with a border, so lines need no bounds checks.
WIDTH, BORDER = 32, 5
CELLS = WIDTH * WIDTH
WORDS = CELLS // 64
STEPS = (1, WIDTH, WIDTH + 1, 1 - WIDTH)
NO_MOVE = 0

HIDDEN, INPUTS = FLOAT_LANES, 2 * LANES
MAX_PLY = 96
MAX_MOVES = 400
TABLE_SLOTS, SLOT_BYTES = 1 << 20, 16
REMEMBERED = 1 << 17
CALM, FACING_THREE, FACING_FOUR_THREE = SITUATIONS = range(3)

WIN = 30_000
DECIDED = WIN - 1_000
"""A score beyond this is a proved result, and `WIN` less it is the number of moves to the five."""

# The network's rows are in a narrower grid. With a power of two for its width, the rows of a
# column would compete for one place in the processor's cache.
SPOT_WIDTH = 23
MOST_LINES = 6 * 20 - 2

# The points that make each of these threats are counted, in nine bits of one number.
_COUNTED = (SUSPECT, *range(MAKES_DOUBLE_THREE, THREATS))
_COUNT_SHIFTS = tuple(9 * _COUNTED.index(t) if t in _COUNTED else 63 for t in range(THREATS))
COUNT_UNITS = [1 << shift if shift < 63 else 0 for shift in _COUNT_SHIFTS]

_FRAMES = MAX_MOVES + 2
_MOST_CHANGES = 41 * _FRAMES

LAYOUT = np.dtype(
    [
        # The network. Wide rows come first, which keeps them aligned.
        ("window_rows", "i1", (2, WINDOWS, LANES)),
        ("combo_rows", "i1", (2, len(COMBOS), LANES)),
        ("first_layer", "f4", (2, INPUTS + 1, HIDDEN)),
        ("second_layer", "f4", (HIDDEN + 1, HIDDEN)),
        ("value_layer", "f4", (HIDDEN,)),
        ("policy_layers", "f4", (2, 4, HIDDEN + 1, HIDDEN)),
        ("offset_priors", "i2", (len(SITUATIONS), 2, HIDDEN)),
        # Its work. Whatever has a row for each frame here has one for each update of `features`.
        ("point_rows", "i2", (SPOT_WIDTH * WIDTH, LANES)),
        ("line_rows", "i2", (_FRAMES, MOST_LINES, LANES)),
        ("point_sums", "i2", (_FRAMES, LANES)),
        ("line_sums", "i2", (_FRAMES, LANES)),
        ("replaced_rows", "i2", (_MOST_CHANGES, LANES)),
        ("hidden", "f4", (_FRAMES, HIDDEN)),
        ("inputs", "f4", (INPUTS,)),
        ("likings", "i2", (INPUTS,)),
        ("remembered", "i8", (REMEMBERED,)),
        ("window_numbers", "u2", (1 << 16,)),
        ("line_numbers", "u1", (CELLS, 4)),
        ("first_lines", "i8", (5,)),
        ("replaced_cells", "i8", (_MOST_CHANGES,)),
        ("replaced_ends", "i8", (_FRAMES,)),
        ("updated_frames", "i8", (_FRAMES,)),
        ("hidden_sides", "i8", (_FRAMES,)),
        ("updates", "i8"),
        ("stones_kept", "i8"),
        # What each stone changes. Row `stones` is current, so taking a stone back is a step down.
        ("counts", "i8", (_FRAMES, 2)),
        ("fours", "i8", (_FRAMES, 2 * WORDS)),
        ("near", "i8", (_FRAMES, WORDS)),
        ("played", "i8", (_FRAMES,)),
        ("journal_start", "i8", (_FRAMES,)),
        ("journal", "i8", (_MOST_CHANGES, 2)),
        # The position.
        ("lines", "i8", (4, 2 * WIDTH)),
        ("points", "i8", (CELLS,)),
        ("free", "i8", (WORDS,)),
        ("walls", "u1", (CELLS,)),
        ("stones", "i8"),
        ("side", "i8"),
        ("key", "i8"),
        # The rules.
        ("rule", "i8"),
        ("reach", "i8"),
        ("within_reach", "i8"),
        ("window_mask", "i8"),
        ("line_patterns", "u1", (1 << 20,)),
        ("meanings", "u2", (2, 1 << 16)),
        ("surroundings", "i8", (CELLS, WORDS)),
        ("star", "i8", (40,)),
        ("count_units", "i8", (THREATS,)),
        ("stone_keys", "i8", (2, CELLS)),
        # Move ordering.
        ("offsets", "u1", (2 * CELLS,)),
        ("history", "i8", (2, CELLS)),
        # The search.
        ("table", "i8", (TABLE_SLOTS, 2)),
        ("table_slots", "i8"),
        ("moves", "i4", (MAX_PLY + 1, MAX_MOVES + 8)),
        ("excluded", "i8", (MAX_PLY + 1,)),
        ("statics", "i8", (MAX_PLY + 1,)),
        ("marks", "i8", (CELLS,)),
        ("mark", "i8"),
        ("root_moves", "i8", (MAX_MOVES,)),
        ("root_count", "i8"),
        ("root_stones", "i8"),
        ("root_best", "i8"),
        ("root_score", "i8"),
        ("nodes", "i8"),
        ("node_limit", "i8"),
        ("noise", "i8"),
        ("noise_seed", "i8"),
        ("four_limit", "i8"),
        *((name, "f8") for name in Margins._fields),
    ],
    align=True,
)


def new_state() -> State:
    """Compiled code reads a field as `s.side`, and Python as `s["side"]`."""
    return aligned(LAYOUT)


def aligned(layout: np.dtype[Any]) -> Any:
    """A record of zeros that starts where a line of the processor's cache does."""
    memory = np.zeros(layout.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + layout.itemsize].view(layout)[0]


# An entry of `points` packs, from the low bits up: black's four patterns, white's four, then for
# each colour 12 bits of combo and 4 of threat. It is 0 where there is a stone or no board.


@inlined
def pattern_at(s: State, colour: int, cell: int, direction: int) -> int:
    return int(s.points[at(cell)] >> 16 * colour + 4 * direction & 15)


@inlined
def combo_at(s: State, colour: int, cell: int) -> int:
    return int(s.points[at(cell)] >> 32 + 16 * colour & 4095)


@inlined
def threat_at(s: State, colour: int, cell: int) -> int:
    return int(s.points[at(cell)] >> 44 + 16 * colour & 15)


@inlined
def count_of(s: State, colour: int, threat: int) -> int:
    """Only for a suspect point, a double three, or better."""
    return int(s.counts[at(s.stones), at(colour)] >> _COUNT_SHIFTS[threat] & 511)


@inlined
def has_four(s: State, colour: int) -> bool:
    """Whether this colour could make a four, or better."""
    return bool(s.counts[at(s.stones), at(colour)] >> _COUNT_SHIFTS[MAKES_FOUR])


@inlined
def is_free(s: State, cell: int) -> bool:
    return bool(s.free[at(cell >> 6)] >> (cell & 63) & 1)


@inlined
def ply_of(s: State) -> int:
    return int(s.stones - s.root_stones)


@inlined
def is_restricted(s: State, colour: int) -> bool:
    return bool(s.rule == RENJU and colour == BLACK)


@inlined
def threats_are_sure(s: State, colour: int) -> bool:
    """Whether a four-three or a double three is known to win without playing it out."""
    return bool(s.rule != CARO and not is_restricted(s, colour))


@inlined
def out_of_time(s: State) -> bool:
    """Another thread stops a search by setting `node_limit` to 0."""
    return bool(s.nodes >= s.node_limit)
