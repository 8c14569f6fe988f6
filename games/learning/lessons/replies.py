"""What a lesson says: the task, and why a try is right or wrong."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.learning.lessons import judging
from games.learning.lessons.course import Exercise
from games.learning.lessons.judging import Judgement
from games.models.labels import COLOURS
from games.play import explanations
from games.play.explanations import SHAPES, explanation
from games.rules import Colour, Point
from games.rules.forbidden import Foul
from games.rules.lapses import lapse_in
from games.rules.layout import Layout
from games.rules.point import Move
from games.rules.shapes import FOURS, Kind, foul_made, made_by
from games.runtime.sockets.protocol import Explanation

CHOICES = ("better_side", "next_side")
_FOULS = {
    Foul.DOUBLE_THREE: gettext_lazy("{move} is forbidden: it makes two open threes."),
    Foul.DOUBLE_FOUR: gettext_lazy("{move} is forbidden: it makes two fours."),
    Foul.OVERLINE: gettext_lazy("{move} is forbidden: it makes six or more in a row."),
}


def task_of(exercise: Exercise) -> dict[str, Any]:
    """What the page needs in order to set it."""
    choice = exercise.goal in CHOICES
    return {
        "size": exercise.size,
        "title": _title(exercise),
        "say": str(exercise.say or ""),
        "colour": None if choice else exercise.colour,
        "start": _position(exercise, (), colour=Colour.BLACK if choice else None),
    }


def reply_to(exercise: Exercise, line: tuple[Move, ...], point: Point) -> dict[str, Any]:
    """The explanation is of the position that goes with it."""
    judgement = judging.judge(exercise, line, point)
    verdict, layout = judgement.verdict, judging.layout_after(exercise, line)
    reached = (*line, point, *(judgement.line[:1] if verdict == "right" else ()))
    if verdict == "forbidden" or (verdict == "solved" and exercise.goal == "forbidden"):
        foul = foul_made(layout, point)
        assert foul
        why, reached = explanation(_FOULS[foul[0]].format(move=point), foul[1], [point]), line
    elif verdict == "slower":
        why = explanation(_("{move} wins too, but there is a quicker way.").format(move=point))
    elif verdict == "unknown":
        why = explanation(_("{move} is not the quickest way. Try again.").format(move=point))
    elif verdict == "wrong":
        why = _why_wrong(exercise, layout, point, judgement)
    else:
        why = explanations.of_move(layout, point, exercise.colour)
    if verdict == "right" and not isinstance(reached[-1], Point):
        why["text"] = _("{move} makes a four, and Black may not block it.").format(move=point)
    shown = "wrong" if verdict == "forbidden" else verdict
    return {"verdict": shown, "position": _position(exercise, reached), "explanation": why}


def reply_to_choice(exercise: Exercise, colour: str) -> dict[str, Any]:
    return {
        "verdict": "solved" if colour == exercise.colour else "wrong",
        "position": task_of(exercise)["start"],
        "explanation": explanation(str(exercise.because)),
    }


def hint_for(exercise: Exercise, line: tuple[Move, ...]) -> Explanation:
    point, layout = next(judging.right_points(exercise, line)), judging.layout_after(exercise, line)
    foul = foul_made(layout, point) if exercise.goal == "forbidden" else None
    if foul:
        stones = list(foul[1])
    elif exercise.goal == "stop":
        danger = explanations.of_danger(layout, exercise.colour)
        stones = [Point.parse(stone) for stone in danger["stones"]] if danger else []
    else:
        made = made_by(layout, point, exercise.colour)
        stones = list(made.stones) if made else []
    placed = [stone for stone in stones if not judging.is_free(exercise, line, stone)]
    text = _("Look at the marked stones.") if placed else _("Look at the marked point.")
    return explanation(text, placed, [point])


def _title(exercise: Exercise) -> str:
    moves = exercise.moves
    if exercise.goal == "make":
        return _("Make {shape}").format(shape=SHAPES[Kind(exercise.shape)])
    if exercise.goal == "win":
        title = ngettext("Win in {count} move", "Win in {count} moves", moves)
    elif exercise.goal == "fours":
        title = _("Win in {count} moves, with fours only")
    else:
        title = {
            "stop": _("Stop {other} from winning"),
            "forbidden": _("Tap a point that Black may not play"),
            "better_side": _("Which colour would you take?"),
            "next_side": _("Which colour plays the next stone?"),
        }[exercise.goal]
    return title.format(count=moves, other=COLOURS[exercise.colour.other])


def _position(
    exercise: Exercise, line: tuple[Move, ...], colour: Colour | None = None
) -> dict[str, Any]:
    """As `analysis.queries.rulings` has it. `colour` is to move, where the learner's is secret."""
    layout = judging.layout_after(exercise, line)
    last = line[-1] if len(line) % 2 else None
    five = isinstance(last, Point) and layout.five_through(layout.grid.index(last), exercise.colour)
    shows_fouls = layout.is_restricted(Colour.BLACK) and exercise.goal != "forbidden" and not five
    free = layout.grid.empty_cells() if shows_fouls else []
    start = (replace(exercise, colour=colour) if colour else exercise).as_moves()
    return {
        "moves": [*start, *map(str, line)],
        "winning_line": [str(layout.grid.point(index)) for index in five or ()],
        "forbidden": [
            str(layout.grid.point(i)) for i in free if not layout.is_legal(i, Colour.BLACK)
        ],
    }


def _why_wrong(
    exercise: Exercise, layout: Layout, point: Point, judgement: Judgement
) -> Explanation:
    colour, other = exercise.colour, exercise.colour.other
    made, lapse = made_by(layout, point, colour), lapse_in(layout, point, colour)
    if exercise.goal != "forbidden" and lapse and lapse.oversight.startswith("left"):
        return explanations.of_lapse(layout, point, colour, lapse) | {"points": []}
    layout.place(layout.grid.index(point), colour)
    answer = explanations.steps(layout, other, judgement.line)
    stones = [str(stone) for stone in made.stones] if made else []
    if exercise.goal == "forbidden":
        sentence = (
            _("{move} is allowed: it makes {shape}.")
            if made
            else _("{move} is allowed: it makes no open three and no four.")
        )
    elif exercise.goal == "make":
        sentence = (
            _("{move} makes {shape}, but the task is {wanted}.")
            if made
            else _("{move} does not make {wanted}. Look for stones of your colour in one line.")
        )
    elif exercise.goal == "stop":
        sentence, stones = _("After {move}, {other} still wins, beginning with {reply}."), []
    elif exercise.goal == "fours" and not (made and made.kind in FOURS):
        sentence = _("{move} is not a four, so {other} need not answer it.")
    elif answer:
        sentence = _("{other} answers {move} at {reply}, and you cannot win in time.")
    else:
        sentence = _("{move} does not threaten to win, so {other} has time to defend.")
    text = sentence.format(
        move=point,
        other=COLOURS[other],
        reply=answer[0]["move"] if answer else "",
        shape=made and SHAPES[made.kind],
        wanted=exercise.shape and SHAPES[Kind(exercise.shape)],
    )
    return {"text": text, "stones": stones, "points": [], "line": answer}
