"""What a puzzle is about, and how hard it looks. Importing this loads no compiled code."""

from collections.abc import Sequence

from games.rules import Point
from games.rules.layout import Layout
from games.rules.point import parse_move
from games.rules.position import Position
from games.rules.shapes import DOUBLE_THREATS, FOURS, Kind, kind_of_win, made_by, shapes_along

DEFENCE = "defence"


def themes_of_win(position: Position, solution: Sequence[str]) -> list[str]:
    """Each is the value of a `Kind` or a `Win`."""
    layout, line = Layout.of(position.board()), [parse_move(move) for move in solution]
    kinds = [shape.kind for shape in shapes_along(layout, position.turn, line)[::2] if shape]
    if len(line) <= 3 and kinds:
        return [kinds[0].value]
    doubles = [kind.value for kind in Kind if kind in DOUBLE_THREATS and kind in kinds]
    # A lone double threat is its own theme, and no sequence.
    alone = len(line) == 5 and bool(kinds) and kinds[0] in DOUBLE_THREATS
    return doubles if alone else [kind_of_win(layout, position.turn, line).value, *doubles]


def estimate_of_win(position: Position, solution: Sequence[str]) -> int:
    """A rating to begin with: longer, quieter and with more false leads is harder."""
    layout, colour = Layout.of(position.board()), position.turn
    own = shapes_along(layout, colour, [parse_move(move) for move in solution])[::2]
    quiet = sum(shape is None for shape in own)
    threes = sum(shape is not None and shape.kind not in {*FOURS, Kind.FIVE} for shape in own)
    points: list[Point] = [layout.grid.point(index) for index in layout.gaps(colour, 2)]
    leads = sum(made_by(layout, point, colour) is not None for point in points)
    trap = any(shape and shape.kind is Kind.TRAP for shape in own)
    rating = 100 + 230 * len(own) + 70 * threes + 250 * quiet + 250 * trap
    return min(2600, rating + 8 * min(leads, 20) + 4 * len(position.moves))


def estimate_of_defence(position: Position, refutations: Sequence[int]) -> int:
    """`refutations` has the winner's moves in the win that each wrong move allows."""
    hard_to_refute = sum(length > min(refutations) for length in refutations)
    rating = 350 + 110 * min(refutations) + 80 * max(refutations) + 20 * min(hard_to_refute, 8)
    return min(2600, rating + 4 * len(position.moves))
