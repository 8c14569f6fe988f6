"""Shapes in words, for hints, the coach, reviews, puzzles and lessons.

An explanation is a sentence, the stones and empty points to mark, and a line that may follow.
Every claim in it comes from `games.rules.shapes`, or from a line that a solver has proved.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models.labels import COLOURS
from games.rules import PASS, Colour, Point
from games.rules.forcing import SearchLimitError, Solver
from games.rules.lapses import Lapse, Oversight, lapse_in
from games.rules.layout import Layout
from games.rules.point import Move
from games.rules.shapes import (
    DOUBLE_THREATS,
    FOURS,
    Kind,
    Shape,
    Win,
    double_threats_of,
    kind_of_win,
    made_by,
    stopped_by,
    threats_of,
)
from games.runtime.sockets.protocol import Explanation, LineMove

SHAPES = {
    Kind.FIVE: gettext_lazy("five in a row"),
    Kind.OPEN_FOUR: gettext_lazy("an open four"),
    Kind.DOUBLE_FOUR: gettext_lazy("a pair of fours"),
    Kind.TRAP: gettext_lazy("a forbidden-point trap"),
    Kind.FOUR_THREE: gettext_lazy("a four-three"),
    Kind.FOUR: gettext_lazy("a four"),
    Kind.DOUBLE_THREE: gettext_lazy("a pair of open threes"),
    Kind.OPEN_THREE: gettext_lazy("an open three"),
    Kind.BROKEN_THREE: gettext_lazy("a broken three"),
}
WINS = {
    Win.BY_FOURS: gettext_lazy("a win by fours"),
    Win.BY_THREATS: gettext_lazy("a win by threats"),
}
# These searches run in the serving process, so they give up early.
_MOST_NODES = 600
_MOST_FOURS, _MOST_THREATS = 8, 3


def explanation(
    text: str,
    stones: Iterable[Point] = (),
    points: Iterable[Move] = (),
    line: Iterable[LineMove] = (),
) -> Explanation:
    marks = [str(point) for point in points if isinstance(point, Point)]
    return {"text": text, "stones": list(map(str, stones)), "points": marks, "line": list(line)}


def of_move(layout: Layout, move: Move, colour: Colour) -> Explanation:
    """What a move makes and what it stops. `layout` is the position before it."""
    if not isinstance(move, Point):
        return explanation(_("{colour} cannot stop it.").format(colour=COLOURS[colour]))
    made, stopped = made_by(layout, move, colour), stopped_by(layout, move, colour)
    if made and stopped and (made.kind is Kind.FIVE or stopped.kind in DOUBLE_THREATS):
        stopped = None
    if made and stopped:
        sentence = _("{move} stops {stopped} and makes {made}.")
    elif made:
        sentence = _("{move} makes {made}.")
    elif stopped and stopped.kind in DOUBLE_THREATS:
        sentence = _("{move} takes the point where {other} would make {stopped}.")
    elif stopped:
        sentence = _("{move} stops {stopped}.")
    elif any(move in shape.points for shape in threats_of(layout, colour.other)):
        sentence = _("{move} blocks one end, which is not enough.")
    else:
        sentence = _("{move} is a quiet move: it makes no three or four.")
    text = sentence.format(
        move=move,
        made=made and SHAPES[made.kind],
        stopped=stopped and SHAPES[stopped.kind],
        other=COLOURS[colour.other],
    )
    stones = dict.fromkeys(stone for shape in (made, stopped) if shape for stone in shape.stones)
    return explanation(text, stones)


def steps(layout: Layout, colour: Colour, line: Sequence[Move]) -> list[LineMove]:
    """`colour` plays the first move of the line."""
    said: list[LineMove] = []
    with ExitStack() as played:
        for move in line:
            about = of_move(layout, move, colour)
            said.append({"move": str(move), "text": about["text"], "stones": about["stones"]})
            if isinstance(move, Point):
                played.enter_context(layout.with_stone(layout.grid.index(move), colour))
            colour = colour.other
    return said


def name_of_win(layout: Layout, colour: Colour, line: Sequence[Move]) -> Kind | Win:
    """A win that one shape decides is called by that shape."""
    first = made_by(layout, line[0], colour) if isinstance(line[0], Point) else None
    if first and first.kind in (Kind.FIVE, Kind.OPEN_FOUR):
        return first.kind
    if first and first.kind in DOUBLE_THREATS and len(line) <= 5:
        return first.kind
    return kind_of_win(layout, colour, line)


def of_win(layout: Layout, colour: Colour, line: Sequence[Move]) -> Explanation:
    """A proved win of the side to move."""
    name, moves = name_of_win(layout, colour, line), steps(layout, colour, line)
    if isinstance(name, Kind):
        text = _("{colour} wins with {move}, which makes {shape}.")
        text = text.format(colour=COLOURS[colour], move=line[0], shape=SHAPES[name])
    else:
        text = _("{colour} has {win}, beginning with {move}.")
        text = text.format(colour=COLOURS[colour], move=line[0], win=WINS[name])
    return {"text": text, "stones": moves[0]["stones"], "points": [str(line[0])], "line": moves}


def of_lapse(layout: Layout, move: Move, colour: Colour, lapse: Lapse) -> Explanation:
    """A threat that was left is shown after the move, with its line. A missed chance, before it."""
    shape = lapse.shape
    words = {"move": move, "shape": SHAPES[shape.kind], "other": COLOURS[colour.other]}
    if lapse.oversight in (Oversight.MISSED_FIVE, Oversight.MISSED_OPEN_FOUR):
        sentence = (
            _("{move} misses the win: {point} makes five in a row.")
            if lapse.oversight is Oversight.MISSED_FIVE
            else _("{move} misses the win: {point} turns {shape} into an open four.")
        )
        return explanation(sentence.format(**words, point=shape.points[0]), *shape[2:])
    with ExitStack() as played:
        if isinstance(move, Point):
            played.enter_context(layout.with_stone(layout.grid.index(move), colour))
        line = steps(layout, colour.other, _short_win(layout, colour.other, 2) or [])
    sentence = (
        _("{move} leaves {shape} unblocked, so {other} can make five.")
        if lapse.oversight is Oversight.LEFT_FOUR
        else _("{move} leaves {shape} unblocked, so {other} can make an open four.")
    )
    return explanation(sentence.format(**words), shape.stones, lapse.remedies, line)


def of_hint(layout: Layout, move: Point, colour: Colour) -> Explanation:
    solver, rest = Solver(layout, _MOST_NODES), None
    with layout.with_stone(layout.grid.index(move), colour), suppress(SearchLimitError):
        for moves, fours_only in ((_MOST_FOURS, True), (_MOST_THREATS, False)):
            if (answer := solver.answer(colour, moves, fours_only)).wins:
                rest = answer.line
                break
    made = made_by(layout, move, colour)
    if rest is None or (made and made.kind is Kind.FIVE):
        return of_move(layout, move, colour) | {"points": [str(move)]}
    return of_win(layout, colour, [move, *rest])


def of_danger(layout: Layout, colour: Colour) -> Explanation | None:
    """What the coach tells `colour`, who is to move: the most urgent thing, if anything is."""
    own, theirs = threats_of(layout, colour), threats_of(layout, colour.other)
    other = COLOURS[colour.other]

    def about(sentence: str, shape: Shape, points: Iterable[Move] = ()) -> Explanation:
        text = sentence.format(other=other, shape=SHAPES[shape.kind])
        return explanation(text, shape.stones, points)

    if own and own[0].kind in FOURS:
        return about(_("You have {shape}. Make five!"), own[0])
    if theirs and theirs[0].kind in FOURS:
        if blocks := layout.blocks(colour):
            sentence = _("{other} has {shape}. Block it now.")
            return about(sentence, theirs[0], map(layout.grid.point, blocks))
        return about(_("{other} has {shape}, and it is too late to stop five."), theirs[0])
    if own:
        return about(_("You have {shape}. Make it an open four."), own[0])
    if theirs:
        sentence = _("{other} has {shape}. Block it, or it becomes an open four.")
        if lapse_in(layout, PASS, colour) is None:
            sentence = _("{other} has {shape}, and one stone cannot stop both.")
        stones = {stone for shape in theirs for stone in shape.stones}
        shown = theirs[0]._replace(stones=tuple(sorted(stones)))
        return about(sentence, shown._replace(kind=Kind.DOUBLE_THREE) if theirs[1:] else shown)
    for point, shape in double_threats_of(layout, colour.other).items():
        return about(_("{other} could make {shape} at the marked point."), shape, [point])
    if line := _short_win(layout, colour.other, _MOST_FOURS):
        sentence = _("{other} threatens a win by fours, beginning at the marked point.")
        return explanation(sentence.format(other=other), (), line[:1])
    return None


def _short_win(layout: Layout, colour: Colour, moves: int) -> list[Move] | None:
    try:
        return Solver(layout, _MOST_NODES).win(colour, moves, fours_only=True)
    except SearchLimitError:
        return None
