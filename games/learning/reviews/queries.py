from typing import Any

from django.utils.translation import gettext as _

from games.engine import verdicts as judge
from games.engine.verdicts import Verdict
from games.learning.engine_jobs import was_given_up
from games.learning.reviews import moments
from games.learning.reviews.findings import findings
from games.models import Review
from games.models.labels import COLOURS
from games.rules import Colour


def verdicts_of(review: Review) -> list[Verdict]:
    """In the order of play, once the review is done."""
    return judge.reconciled([Verdict(**stored) for stored in reversed(review.verdicts)])


def review_report(review: Review) -> dict[str, Any]:
    """Until the review is done, it has only a status and its progress."""
    moves = review.position.moves
    report: dict[str, Any] = {
        "status": _status(review),
        "progress": round(len(review.verdicts) / (len(moves) + 1), 3),
        "chances": [],
        "faults": [],
        "deciding_move": None,
        "summary": "",
        "moments": [],
        "ending": None,
    }
    if not review.is_done:
        return report
    verdicts = verdicts_of(review)
    ahead = judge.leader(verdicts)
    result = _result(review)
    won_on_the_board = ahead is not None and result == ahead
    deciding = None
    if review.imported and len(review.imported.moves) > len(moves):
        summary = _("The review stops at move {number}, before a pass.").format(number=len(moves))
    elif result is None:
        summary = _unfinished(ahead)
    else:
        if ahead and won_on_the_board:
            deciding = judge.deciding_ply(verdicts, ahead.other, review.unjudged)
        summary = (
            _undecided(ahead, won_on_the_board)
            if deciding is None
            else _decided_by(verdicts, moves, deciding)
        )
    game = review.position
    found = findings(game, verdicts, review.unjudged)
    learners = [c for c in Colour if not (review.game and review.game.player(c).is_computer)]
    return report | {
        "chances": [
            round(judge.chance_for(Colour.BLACK, verdicts, ply), 3) for ply in range(len(verdicts))
        ],
        "faults": [
            _fault(verdicts, moves, finding.ply, mark)
            | {"reason": moments.reason_for(game, verdicts, finding)}
            for finding in found
            if (mark := judge.mark(verdicts, finding.ply))
        ],
        "deciding_move": None if deciding is None else deciding + 1,
        "summary": summary,
        "moments": moments.moments(game, verdicts, found, deciding, learners),
        "ending": moments.ending(game),
    }


def _status(review: Review) -> str:
    if review.is_done:
        return "done"
    if was_given_up(review):
        return "failed"
    return "running" if review.verdicts else "queued"


def _result(review: Review) -> str | None:
    """It equals the winner's colour if there is one, and is None for a record without an end."""
    if review.game:
        return review.game.winner
    if review.imported and review.imported.result:
        return review.imported.result
    outcome = review.position.board().outcome
    return (outcome.winner or "") if outcome else None


def _unfinished(ahead: Colour | None) -> str:
    if ahead is None:
        return _("This record has no result. Neither side is winning where it stops.")
    sentence = _("This record has no result. {colour} is ahead where it stops.")
    return sentence.format(colour=COLOURS[ahead])


def _fault(verdicts: list[Verdict], moves: tuple[str, ...], ply: int, mark: str) -> dict[str, Any]:
    return {
        "number": ply + 1,
        "colour": Colour.of_ply(ply).value,
        "move": moves[ply],
        "kind": mark,
        "loss": round(judge.loss(verdicts, ply), 3),
        "better": verdicts[ply].line,
        "win_in": verdicts[ply].win_in or None,
    }


def _decided_by(verdicts: list[Verdict], moves: tuple[str, ...], ply: int) -> str:
    if verdicts[ply].win_in:
        sentence = _(
            "Move {number} decided the game: {colour} played {move}, and {better} would have won."
        )
    elif verdicts[ply + 1].win_in:
        sentence = _(
            "Move {number} decided the game: {colour} played {move}, which allowed a forced win. "
            "{better} was better."
        )
    else:
        sentence = _(
            "Move {number} decided the game: {colour} played {move} and never recovered. "
            "{better} was better."
        )
    colour = COLOURS[Colour.of_ply(ply)]
    return sentence.format(
        number=ply + 1, colour=colour, move=moves[ply], better=verdicts[ply].line[0]
    )


def _undecided(ahead: Colour | None, won: bool) -> str:
    if ahead is None:
        return _("No move decided the game: neither side was winning when it ended.")
    if won:
        sentence = _("No single move decided the game: {colour} built up the win step by step.")
    else:
        sentence = _("No move decided the game: {colour} was ahead on the board when it ended.")
    return sentence.format(colour=COLOURS[ahead])
