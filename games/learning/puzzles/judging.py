"""Judging a move in a puzzle by its book, and saying why. Nothing here is stored."""

from typing import Any, Literal, NamedTuple

from django.db.models import Q
from django.db.models.fields.json import HasKey, KeyTransform
from django.utils.translation import gettext as _

from games.learning.analysis import queries as positions
from games.models import Puzzle
from games.models.labels import COLOURS
from games.play import explanations
from games.play.explanations import SHAPES, explanation
from games.rules import Point
from games.rules.lapses import Oversight, lapse_in
from games.rules.layout import Layout
from games.rules.point import parse_move
from games.rules.shapes import FOURS, made_by
from games.runtime.sockets.protocol import Explanation

JUDGED_BY_BOOK = Q(goal=Puzzle.Goal.DEFEND) | Q(HasKey(KeyTransform("", "book"), "slower"))
"""The puzzles whose book tells of every first move whether it is right, slower or wrong."""


class Judgement(NamedTuple):
    verdict: Literal["solved", "right", "slower", "wrong", "unknown"]
    """`unknown` may or may not win. Where the book has the position, it is not the quickest way."""
    reply: str | None = None


def checked_move(puzzle: Puzzle, line: list[str], move: str) -> str:
    """As the rules write it, or a refusal."""
    board = puzzle.position.after(*line).board()
    positions.play(board, move)
    return str(board.moves[-1])


def is_in_book(puzzle: Puzzle, line: list[str]) -> bool:
    """Whether the book's defence plays this line."""
    if not line:
        return True
    if len(line) % 2 or puzzle.goal == Puzzle.Goal.DEFEND:
        return False
    *before, move, reply = line
    return bool(_entry(puzzle, before).get("right", {}).get(move) == reply)


def by_book(puzzle: Puzzle, line: list[str], move: str) -> Judgement | None:
    """None if it takes the engine to tell."""
    if puzzle.goal == Puzzle.Goal.DEFEND:
        assert puzzle.book
        reply = puzzle.book["other_replies"].get(move, puzzle.book["reply"])
        return Judgement("solved") if move == puzzle.solution else Judgement("wrong", reply)
    outcome = puzzle.position.after(*line, move).board().outcome
    if outcome and outcome.winner is puzzle.position.turn:
        return Judgement("solved")
    entry = _entry(puzzle, line)
    if reply := entry.get("right", {}).get(move):
        return Judgement("right", reply)
    if "slower" not in entry:
        return None
    return Judgement("slower" if move in entry["slower"] else "wrong")


def by_engine(puzzle: Puzzle, line: list[str], answer: dict[str, Any]) -> Judgement:
    """Where the book has the position it has every right move, and the engine's count is rough."""
    if answer.get("unsettled"):
        return Judgement("unknown")
    if answer["keeps_win"] and not _entry(puzzle, line):
        return Judgement("right", answer["reply"])
    if answer["keeps_win"] or answer["slower"]:
        return Judgement("slower")
    return Judgement("wrong", answer["reply"])


def report(puzzle: Puzzle, line: list[str], move: str, judgement: Judgement) -> dict[str, Any]:
    """For the page. The explanation is of the position after the move, and after a right reply."""
    verdict, reply = judgement
    position = puzzle.position.after(*line)
    layout, colour, played = Layout.of(position.board()), position.turn, parse_move(move)
    reached = position.after(move, reply) if verdict == "right" and reply else position.after(move)
    if verdict == "wrong":
        why = _why_wrong(puzzle, line, move, reply)
    elif verdict == "slower":
        why = explanation(_("{move} wins too, but there is a quicker way.").format(move=move))
    elif verdict == "unknown" and _entry(puzzle, line):
        why = _not_the_quickest(move)
    elif verdict == "unknown":
        sentence = _("The search could not settle whether {move} wins. It costs you nothing.")
        why = explanation(sentence.format(move=move))
    elif puzzle.goal == Puzzle.Goal.DEFEND:
        why = _only_defence(puzzle)
    else:
        why = explanations.of_move(layout, played, colour)
    shown = positions.rulings(reached.board())
    return {"question": None, "verdict": verdict, "position": shown, "explanation": why}


def report_by_book(puzzle: Puzzle, line: list[str], move: str) -> dict[str, Any]:
    """Without the engine. The book has every right move, so it can rule out any other."""
    if judgement := by_book(puzzle, line, move):
        return report(puzzle, line, move, judgement)
    unknown = report(puzzle, line, move, Judgement("unknown"))
    return unknown | {"explanation": _not_the_quickest(move)}


def solution_of(puzzle: Puzzle) -> Explanation:
    """Of the puzzle's own position."""
    layout, colour = Layout.of(puzzle.position.board()), puzzle.position.turn
    line = [parse_move(move) for move in puzzle.solution.split()]
    if puzzle.goal == Puzzle.Goal.WIN:
        return explanations.of_win(layout, colour, line)
    moves = explanations.steps(layout, colour, line)
    return _only_defence(puzzle) | {"points": [puzzle.solution], "line": moves}


def hint_for(puzzle: Puzzle, line: list[str]) -> Explanation:
    """It marks the stones to look at. The page shows the point only when asked again."""
    position = puzzle.position.after(*line)
    layout, colour, solution = Layout.of(position.board()), position.turn, puzzle.solution.split()
    if puzzle.goal == Puzzle.Goal.DEFEND:
        threat = _threat(puzzle)
        text = _("{other} threatens to win with the marked stones.")
        stones = [stone for step in threat["line"][::2] for stone in step["stones"]]
        marked = [Point.parse(stone) for stone in dict.fromkeys(stones) if stone in position.moves]
        return explanation(
            text.format(other=COLOURS[colour.other]), marked, [Point.parse(*solution)]
        )
    known = [
        *(str(layout.grid.point(index)) for index in layout.fives(colour)),
        *_entry(puzzle, line).get("right", {}),
        *(solution[len(line) :] if solution[: len(line)] == line else []),
    ]
    if not known:
        return explanation(_("There is no hint for this line. Keep making threats."))
    point = Point.parse(known[0])
    if shape := made_by(layout, point, colour):
        text = _("Make {shape} with the marked stones.").format(shape=SHAPES[shape.kind])
        return explanation(text, [stone for stone in shape.stones if stone != point], [point])
    return explanation(_("The move makes no three or four."), (), [point])


def _entry(puzzle: Puzzle, line: list[str]) -> dict[str, Any]:
    entry: dict[str, Any] = (puzzle.book or {}).get(" ".join(line), {})
    return entry


def _not_the_quickest(move: str) -> Explanation:
    return explanation(_("{move} is not the quickest way. Try again.").format(move=move))


def _threat(puzzle: Puzzle) -> Explanation:
    assert puzzle.book
    line = [parse_move(move) for move in puzzle.book["threat"]]
    return explanations.of_win(Layout.of(puzzle.position.board()), puzzle.position.turn.other, line)


def _only_defence(puzzle: Puzzle) -> Explanation:
    layout, colour = Layout.of(puzzle.position.board()), puzzle.position.turn
    about = explanations.of_move(layout, Point.parse(puzzle.solution), colour)
    text = _("{move} is the only defence: after any other move {other} has a forced win.")
    return about | {"text": text.format(move=puzzle.solution, other=COLOURS[colour.other])}


def _why_wrong(puzzle: Puzzle, line: list[str], move: str, reply: str | None) -> Explanation:
    position = puzzle.position.after(*line)
    layout, colour, played = Layout.of(position.board()), position.turn, parse_move(move)
    other = COLOURS[colour.other]
    lapse = lapse_in(layout, played, colour)
    if lapse and lapse.oversight in (Oversight.LEFT_FOUR, Oversight.LEFT_THREE):
        return explanations.of_lapse(layout, played, colour, lapse) | {"points": []}
    made = made_by(layout, played, colour) if isinstance(played, Point) else None
    if made and made.kind in FOURS and puzzle.goal == Puzzle.Goal.WIN:
        reply = str(made.points[0])
    after = Layout.of(position.after(move).board())
    answer = explanations.steps(after, colour.other, [parse_move(reply)] if reply else [])
    if puzzle.goal == Puzzle.Goal.DEFEND:
        sentence = _("After {move}, {other} still has a forced win, beginning with {reply}.")
    elif made:
        sentence = _("{move} makes {shape}, but {other} can answer it, and no forced win follows.")
    else:
        sentence = _("{move} makes no three or four, so {other} has time to defend.")
    text = sentence.format(move=move, other=other, reply=reply, shape=made and SHAPES[made.kind])
    return explanation(text, made.stones if made else (), (), answer)
