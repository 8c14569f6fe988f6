from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.commands.puzzles import Find, find_in
from games.commands.room import publish_on_commit
from games.commands.study import admit
from games.engine.verdicts import Verdict
from games.hub import STUDY_TOPIC
from games.models import Attempt, Game, ImportedGame, Review
from games.queries.review_subjects import moves_in_opening, position_of, review_of
from games.refusals import RefusedError
from games.rules.position import Position

_REVIEWS = Limit("reviews", attempts=30, seconds=3600)


def request_review(user: User, game: Game | ImportedGame) -> Review:
    """Queue a review, or return the one that the game has."""
    position = position_of(game)
    if not position.moves or (isinstance(game, Game) and game.is_live):
        raise RefusedError("not_reviewable")
    if review := review_of(game):
        return review
    now = timezone.now()
    fresh = {
        "position": position,
        "unjudged": moves_in_opening(game) if isinstance(game, Game) else 0,
        "verdicts": [],
        "asked_at": now,
        "due_at": now,
    }
    subject: dict[str, Any] = {"game" if isinstance(game, Game) else "imported": game}
    with transaction.atomic():
        # The game's row is the lock against its deletion, and against a second request.
        if not type(game).objects.select_for_update(no_key=True).filter(pk=game.pk).exists():
            raise RefusedError("not_reviewable")
        earlier = Review.objects.filter(**subject).first()
        if earlier and earlier.position == position:
            return earlier
        admit(user, _REVIEWS)
        if earlier:
            # The import's rule set or size has changed, and its wins with it.
            Attempt.objects.filter(missed_in_import=game.pk).update(missed_in_import=None)
            earlier.delete()
        publish_on_commit(STUDY_TOPIC, {})
        return Review.objects.create(**subject, **fresh)


def next_position(review: Review) -> tuple[Position, str | None, Verdict | None]:
    """With the move played there and the verdict on what it led to, for a review runs backwards."""
    game = review.position
    if not review.verdicts:
        return game, None, None
    ply = len(game.moves) - len(review.verdicts)
    return game.at(ply), game.moves[ply], Verdict(**review.verdicts[-1])


def add_verdict(review: Review, verdict: Verdict) -> list[Find]:
    """Writes nothing. After the last verdict it gives the puzzles to keep."""
    review.verdicts.append(verdict._asdict())
    return find_in(review) if review.is_done else []


def save_progress(review: Review) -> None:
    """Does nothing if the lease ran out and another worker took the review over."""
    held = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    held.update(verdicts=review.verdicts, due_at=None if review.is_done else timezone.now())
