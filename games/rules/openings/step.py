from collections.abc import Generator
from dataclasses import dataclass

from games.rules.actions import Action
from games.rules.colour import Colour
from games.rules.point import Point


@dataclass(frozen=True)
class Area:
    """The inside or the outside of a square about the centre."""

    side: int
    inside: bool = True

    def contains(self, point: Point, size: int) -> bool:
        distance = max(abs(point.column - size // 2), abs(point.row - size // 2))
        return (distance <= self.side // 2) == self.inside


ANYWHERE = Area(side=99)


@dataclass(frozen=True)
class Step:
    """What the holder of the colour `by` may do now. Exactly one action ends the step."""

    name: str
    by: Colour
    place: Area | None = None
    choose: bool = False
    declare: int = 0
    """The largest number that may be declared."""
    propose: int = 0
    """How many fifth moves are to be offered in all."""
    keep: bool = False
    """Place one of the offered moves."""


Script = Generator[Step, Action, None]
"""An opening rule: it yields each step, and is sent the action that was taken."""
