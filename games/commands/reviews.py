from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.commands.puzzles import mine
from games.commands.room import publish_on_commit
from games.commands.study import admit
from games.engine.verdicts import Verdict
from games.hub import STUDY_TOPIC
from games.models import Game, ImportedGame, Review
from games.queries.review_subjects import moves_in_opening, position_of, review_of
from games.refusals import RefusedError
from games.rules.position import Position

_REVIEWS = Limit("reviews", attempts=30, seconds=3600)


@transaction.atomic
def request_review(user: User, game: Game | ImportedGame) -> Review:
    """Queue a review, or return the one that the game has."""
    position = position_of(game)
    if not position.moves or (isinstance(game, Game) and game.is_live):
        raise RefusedError("not_reviewable")
    if review := review_of(game):
        return review
    admit(user, _REVIEWS)
    now = timezone.now()
    fresh = {
        "position": position,
        "unjudged": moves_in_opening(game) if isinstance(game, Game) else 0,
        "verdicts": [],
        "asked_at": now,
        "due_at": now,
    }
    subject: dict[str, Any] = {"game" if isinstance(game, Game) else "imported": game}
    publish_on_commit(STUDY_TOPIC, {})
    return Review.objects.update_or_create(**subject, defaults=fresh)[0]


def next_position(review: Review) -> tuple[Position, str | None, Verdict | None]:
    """With the move played there and the verdict on what it led to, for a review runs backwards."""
    game = review.position
    if not review.verdicts:
        return game, None, None
    ply = len(game.moves) - len(review.verdicts)
    return game.at(ply), game.moves[ply], Verdict(**review.verdicts[-1])


@transaction.atomic
def record_verdict(review: Review, verdict: Verdict) -> None:
    """Does nothing if the lease ran out and another worker took the review over."""
    held = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    review.verdicts.append(verdict._asdict())
    done = len(review.verdicts) > len(review.position.moves)
    review.due_at = None if done else timezone.now()
    if held.update(verdicts=review.verdicts, due_at=review.due_at) and done and review.game:
        mine(review, review.game)
