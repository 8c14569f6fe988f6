"""A review in words: why a move was wrong, the few that mattered, and how the game was won."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.engine import verdicts as judge
from games.engine.verdicts import Verdict
from games.learning.reviews.advice import lesson_for
from games.learning.reviews.findings import WEAK, Finding, is_lost, leaves_a_threat, line_of
from games.models.labels import COLOURS
from games.play import explanations
from games.play.explanations import SHAPES, WINS, explanation
from games.rules import Colour, Point
from games.rules.lapses import Oversight
from games.rules.layout import Layout
from games.rules.point import Move, parse_move
from games.rules.position import Position
from games.rules.shapes import DOUBLE_THREATS, THREES, Kind, shapes_along, stopped_by
from games.runtime.sockets.protocol import Explanation

_MOST_MOMENTS = 3
_NEARLY_AS_GOOD = 0.08


def reason_for(game: Position, verdicts: Sequence[Verdict], finding: Finding) -> dict[str, Any]:
    """An explanation, with `after_moves` for the position in which it is to be shown."""
    ply, cause, lapse = finding
    move, colour = parse_move(game.moves[ply]), Colour.of_ply(ply)
    shown = ply + (leaves_a_threat(finding) or cause.startswith("allowed"))
    layout = _layout(game, shown)
    better = line_of(verdicts[ply])[0]
    if lapse:
        about = explanations.of_lapse(_layout(game, ply), move, colour, lapse)
    elif cause == WEAK:
        about = _better(game, verdicts, finding)
        sentence = _(
            "{move} takes {colour}'s winning chances from {before} to {after}. {better} was better."
        )
        before, after = (f"{judge.chance_for(colour, verdicts, n):.0%}" for n in (ply, ply + 1))
        about["text"] = sentence.format(
            move=move, colour=COLOURS[colour], before=before, after=after, better=better
        )
    else:
        winner, line = Colour.of_ply(shown), line_of(verdicts[shown])
        about = explanations.of_win(layout, winner, line)
        name = explanations.name_of_win(layout, winner, line)
        if isinstance(name, Kind) and shown == ply:
            sentence = _("{move} misses the win: {point} makes {name}.")
        elif isinstance(name, Kind):
            sentence = _("{move} lets {colour} make {name} at {point}, which wins.")
        elif shown == ply:
            sentence = _("{move} misses {name}, beginning with {point}.")
        else:
            sentence = _("{move} gives {colour} {name}, beginning with {point}.")
        word = SHAPES[name] if isinstance(name, Kind) else WINS[name]
        about["text"] = sentence.format(move=move, colour=COLOURS[winner], name=word, point=line[0])
    if _blocks_the_same_three(_layout(game, ply), move, better, colour):
        sentence = _("The three was blocked at the wrong point. {reason}")
        about["text"] = sentence.format(reason=about["text"])
    return {**about, "cause": cause, "after_moves": shown}


def moments(
    game: Position,
    verdicts: Sequence[Verdict],
    found: list[Finding],
    deciding: int | None,
    learners: Collection[Colour],
) -> list[dict[str, Any]]:
    """In the order of play. The same oversight on a later turn is no new moment."""
    own = [finding for finding in found if Colour.of_ply(finding.ply) in learners]
    last = own[-1] if own else None

    def importance(finding: Finding) -> tuple[bool, bool, bool, float]:
        plain = finding.lapse is not None
        return finding.ply == deciding, finding == last, plain, judge.loss(verdicts, finding.ply)

    chosen: list[Finding] = []
    for finding in sorted(own, key=importance, reverse=True):
        if not any(f.cause == finding.cause and abs(f.ply - finding.ply) == 2 for f in chosen):
            chosen.append(finding)
    leading = sorted(chosen[:_MOST_MOMENTS], key=lambda finding: finding.ply)
    return [_moment(game, verdicts, finding) for finding in leading]


def ending(game: Position) -> dict[str, Any] | None:
    """What led to the five: the last double threat of the final attack, or an open four."""
    outcome = game.board().outcome
    if outcome is None or outcome.winner is None:
        return None
    made = shapes_along(_layout(game, 0), Colour.BLACK, [parse_move(m) for m in game.moves])
    attack = []
    for ply in range(len(made) - 3, -1, -2):
        if (shape := made[ply]) is None:
            break
        attack.append((ply, shape))
    for kinds in (DOUBLE_THREATS, [Kind.OPEN_FOUR]):
        for ply, shape in attack:
            if shape.kind in kinds:
                text = _("{colour} made {shape} with move {number}, and went on to five.").format(
                    colour=COLOURS[outcome.winner], shape=SHAPES[shape.kind], number=ply + 1
                )
                return {**explanation(text, shape.stones), "after_moves": ply + 1}
    return None


def _moment(game: Position, verdicts: Sequence[Verdict], finding: Finding) -> dict[str, Any]:
    ply, best = finding.ply, judge.chance(verdicts[finding.ply].score)
    margin = min(_NEARLY_AS_GOOD, judge.loss(verdicts, ply) / 2)
    lesson = lesson_for(finding.cause)
    return {
        "number": ply + 1,
        "colour": Colour.of_ply(ply).value,
        "move": game.moves[ply],
        "reason": reason_for(game, verdicts, finding),
        "better": _better(game, verdicts, finding),
        "accepted": _accepted(verdicts[ply], finding),
        "good_enough": None if is_lost(verdicts[ply]) else round(best - margin, 3),
        "lesson": lesson and {"title": str(lesson.title), "path": lesson.get_absolute_url()},
    }


def _blocks_the_same_three(layout: Layout, move: Move, better: Move, colour: Colour) -> bool:
    if move == better or not (isinstance(move, Point) and isinstance(better, Point)):
        return False
    stopped = stopped_by(layout, move, colour)
    return bool(
        stopped and stopped.kind in THREES and stopped == stopped_by(layout, better, colour)
    )


def _accepted(verdict: Verdict, finding: Finding) -> list[str]:
    """Which block of a three holds is for the engine to say, unless all of them lose."""
    remedies = [str(point) for point in finding.lapse.remedies] if finding.lapse else []
    if is_lost(verdict) and remedies:
        return sorted(remedies, key=lambda point: point != verdict.line[0])
    sure = [] if finding.cause == Oversight.LEFT_THREE else remedies
    return list(dict.fromkeys([verdict.line[0], *sure]))


def _better(game: Position, verdicts: Sequence[Verdict], finding: Finding) -> Explanation:
    ply, verdict = finding.ply, verdicts[finding.ply]
    layout, colour, line = _layout(game, ply), Colour.of_ply(ply), line_of(verdict)
    if verdict.win_in:
        return explanations.of_win(layout, colour, line)
    move = parse_move(_accepted(verdict, finding)[0])
    follows = explanations.steps(layout, colour, line if line[0] == move else [move])
    marked = explanation("", (), [move])["points"]
    return explanations.of_move(layout, move, colour) | {"points": marked, "line": follows}


def _layout(game: Position, ply: int) -> Layout:
    return Layout.of(game.at(ply).board())
