"""The rules of five-in-a-row: pure Python, with no Django and no I/O."""

from games.rules.board import Board, Outcome
from games.rules.colour import Colour
from games.rules.errors import ForbiddenMoveError, IllegalMoveError, MalformedMoveError
from games.rules.point import PASS, Point
from games.rules.rule_sets import Rule

__all__ = [
    "PASS",
    "Board",
    "Colour",
    "ForbiddenMoveError",
    "IllegalMoveError",
    "MalformedMoveError",
    "Outcome",
    "Point",
    "Rule",
]
