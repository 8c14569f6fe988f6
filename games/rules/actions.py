"""Everything that a player can do on their turn, and how each is written in a stored game."""

from dataclasses import dataclass

from games.rules.colour import Colour
from games.rules.point import Move, Point, parse_move


@dataclass(frozen=True)
class Choose:
    """Take a colour: a swap, unless it is the one already held."""

    colour: Colour

    def __str__(self) -> str:
        return f"choose:{self.colour}"


@dataclass(frozen=True)
class Declare:
    """Say how many fifth moves black must offer."""

    count: int

    def __str__(self) -> str:
        return f"declare:{self.count}"


@dataclass(frozen=True)
class Propose:
    """Offer one fifth move."""

    point: Point

    def __str__(self) -> str:
        return f"propose:{self.point}"


Action = Move | Choose | Declare | Propose


def parse_action(text: str) -> Action:
    match text.split(":"):
        case ["choose", colour]:
            return Choose(Colour(colour))
        case ["declare", count]:
            return Declare(int(count))
        case ["propose", point]:
            return Propose(Point.parse(point))
        case _:
            return parse_move(text)
