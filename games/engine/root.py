"""The moves from which a search starts. Unlike those deeper down, some are always legal."""

from collections.abc import Iterator, Sequence

import numpy as np

from games.engine.candidates import generate, situation_of
from games.engine.fouls import is_forbidden
from games.engine.geometry import cell_at
from games.engine.patterns import MAKES_FIVE, MAKES_OPEN_FOUR, SUSPECT
from games.engine.search import root_blocks
from games.engine.state import CALM, CELLS, COUNT_UNITS, State
from games.rules import Point


def threats(s: State, colour: int) -> np.ndarray:
    result: np.ndarray = s["points"] >> 44 + 16 * colour & 15
    return result


def moves(s: State, size: int, among: Sequence[Point] | None) -> list[int]:
    """Packed as `generate` packs them, best first. Empty only if no move is legal."""
    suspects = _cells(s, s["side"], SUSPECT)
    fouls = {cell for cell in suspects if is_forbidden(s, cell)}
    # The priors learn nothing from positions that are won, and a low level looks at few moves.
    winning = _cells(s, s["side"], MAKES_OPEN_FOUR)
    for choices in _fallbacks(s, size) if among is None else [list(map(cell_at, among))]:
        legal = [move for move in choices if move % CELLS not in fouls]
        if legal:
            return sorted(legal, key=lambda move: (move % CELLS in winning, move), reverse=True)
    return []


def _cells(s: State, colour: int, threat: int) -> list[int]:
    if not s["counts"][s["stones"], colour] & 511 * COUNT_UNITS[threat]:
        return []
    return [int(cell) for cell in np.flatnonzero(threats(s, colour) == threat)]


def _fallbacks(s: State, size: int) -> Iterator[list[int]]:
    own, listed = s["side"], s["moves"][0]
    yield _cells(s, own, MAKES_FIVE)
    # Where no defence works it still blocks something, as a person would.
    if fives := _cells(s, 1 - own, MAKES_FIVE):
        yield listed[: root_blocks(s)].tolist()
        yield fives
    else:
        yield listed[: generate(s, 0, situation_of(s, 0))].tolist()
        yield _cells(s, 1 - own, MAKES_OPEN_FOUR)
    yield listed[: generate(s, 0, CALM)].tolist()
    centre = cell_at(Point(size // 2, size // 2))
    if not s["stones"] and not s["walls"][centre]:
        yield [centre]
    yield np.flatnonzero(np.unpackbits(s["free"].view(np.uint8), bitorder="little")).tolist()
