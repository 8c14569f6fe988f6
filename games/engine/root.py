"""The moves from which a search starts. Unlike those deeper down, some are always legal."""

from collections.abc import Iterator, Sequence

import numpy as np

from games.engine.candidates import generate, situation_of
from games.engine.fouls import is_forbidden
from games.engine.geometry import cell_at
from games.engine.patterns import BLACK, MAKES_FIVE, MAKES_OPEN_FOUR, RENJU
from games.engine.search import root_blocks
from games.engine.state import CALM, CELLS, State
from games.rules import Point


def threats(s: State, colour: int) -> np.ndarray:
    result: np.ndarray = s["points"] >> 44 + 16 * colour & 15
    return result


def moves(s: State, size: int, among: Sequence[Point] | None) -> list[int]:
    """Packed as `generate` packs them, best first. Empty only if no move is legal."""
    restricted = s["rule"] == RENJU and s["side"] == BLACK
    for choices in _fallbacks(s, size) if among is None else [list(map(cell_at, among))]:
        legal = [move for move in choices if not (restricted and is_forbidden(s, move % CELLS))]
        if legal:
            return sorted(legal, reverse=True)
    return []


def _fallbacks(s: State, size: int) -> Iterator[list[int]]:
    def cells(colour: int, threat: int) -> list[int]:
        return [int(cell) for cell in np.flatnonzero(threats(s, colour) == threat)]

    own, listed = s["side"], s["moves"][0]
    yield cells(own, MAKES_FIVE)
    # Where no defence works it still blocks something, as a person would.
    if fives := cells(1 - own, MAKES_FIVE):
        yield listed[: root_blocks(s)].tolist()
        yield fives
    else:
        yield listed[: generate(s, 0, situation_of(s, 0))].tolist()
        yield cells(1 - own, MAKES_OPEN_FOUR)
    yield listed[: generate(s, 0, CALM)].tolist()
    centre = cell_at(Point(size // 2, size // 2))
    if not s["stones"] and not s["walls"][centre]:
        yield [centre]
    yield np.flatnonzero(np.unpackbits(s["free"].view(np.uint8), bitorder="little")).tolist()
