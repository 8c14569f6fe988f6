"""How strong each level is. Importing this loads no compiled code."""

from typing import NamedTuple

UNLIMITED = 1 << 60
FOURS_IN_A_ROW = 16


class Level(NamedTuple):
    """A weaker level looks less far and misjudges more. Its moves are still natural ones."""

    depth: int
    nodes: int
    noise: int
    fours: int
    breadth: int = UNLIMITED


CLASSIC, STRONGEST = 1, 8
LEVELS = range(CLASSIC, STRONGEST + 1)
GENTLEST = 0
"""The classic player, overlooking most of the board. Only the site's pages offer it."""
RUNGS = range(GENTLEST, STRONGEST + 1)

SEARCHING = {
    2: Level(depth=1, nodes=UNLIMITED, noise=1200, fours=0, breadth=19),
    3: Level(depth=1, nodes=UNLIMITED, noise=430, fours=0, breadth=10),
    4: Level(depth=2, nodes=1_000, noise=300, fours=1, breadth=10),
    5: Level(depth=4, nodes=2_000, noise=325, fours=3),
    6: Level(depth=60, nodes=900, noise=70, fours=FOURS_IN_A_ROW),
    7: Level(depth=60, nodes=7_200, noise=40, fours=FOURS_IN_A_ROW),
    8: Level(depth=80, nodes=UNLIMITED, noise=6, fours=FOURS_IN_A_ROW),
}
