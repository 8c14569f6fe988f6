"""What Gomocup managers may ask for beyond the site's rule sets."""

from typing import NamedTuple

from games.rules import Point


class Variant(NamedTuple):
    overlines_win: bool = False
    """Six or more in a row win, even in caro."""
    walls: frozenset[Point] = frozenset()
    """Points that neither side may play or count, such as the fives of a continuous game."""


PLAIN = Variant()
