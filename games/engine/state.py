"""Everything that a search reads or writes, in one record: Numba is fastest that way."""

from typing import Any

import numpy as np

from games.engine.jit import at, inlined
from games.engine.margins import Margins
from games.engine.patterns import BLACK, CARO, COMBOS, RENJU, THREATS
from games.engine.vectors import LANES

State = Any

# A cell is `row * WIDTH + column` on a board with a border, so lines need no bounds checks.
WIDTH, BORDER = 32, 5
CELLS = WIDTH * WIDTH
WORDS = CELLS // 64
STEPS = (1, WIDTH, WIDTH + 1, 1 - WIDTH)
NO_MOVE = 0

HIDDEN = LANES // 2
MAX_PLY = 96
MAX_MOVES = 400
TABLE_SLOTS, SLOT_BYTES = 1 << 20, 16
CALM, FACING_THREE, FACING_FOUR_THREE = SITUATIONS = range(3)
OFFSETS = 18

WIN = 30_000
DECIDED = WIN - 1_000
"""A score beyond this is a proved result, and `WIN` less it is the number of moves to the five."""

_FRAMES = MAX_MOVES + 2

LAYOUT = np.dtype(
    [
        # The network. Wide rows come first, which keeps them aligned.
        ("embeddings", "i2", (2, len(COMBOS), LANES)),
        ("hidden_bias", "i2", (2, HIDDEN)),
        ("output_weights", "i2", (2, HIDDEN)),
        # What each stone changes. Row `stones` is current, so taking a stone back is a step down.
        ("sums", "i2", (_FRAMES, LANES)),
        ("counts", "i2", (_FRAMES, 32)),
        ("fours", "i8", (_FRAMES, 2 * WORDS)),
        ("near", "i8", (_FRAMES, WORDS)),
        ("played", "i8", (_FRAMES,)),
        ("journal_start", "i8", (_FRAMES,)),
        ("journal", "i8", (_FRAMES * 41, 2)),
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
        ("window_mask", "i8"),
        ("line_patterns", "u1", (1 << 20,)),
        ("meanings", "u2", (2, 1 << 16)),
        ("surroundings", "i8", (CELLS, WORDS)),
        ("stone_keys", "i8", (2, CELLS)),
        # Move ordering.
        ("combo_priors", "i2", (len(SITUATIONS), 2, len(COMBOS))),
        ("threat_priors", "i2", (len(SITUATIONS), THREATS, THREATS)),
        ("offset_priors", "i2", (len(SITUATIONS), 2, OFFSETS)),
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
    memory = np.zeros(LAYOUT.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + LAYOUT.itemsize].view(LAYOUT)[0]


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
    return int(s.counts[at(s.stones), at(16 * colour + threat)])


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
