from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.engine.verdicts import Verdict
from games.learning.engine_jobs import add_job, admit, delete_with_jobs, was_given_up
from games.learning.reviews.subjects import moves_in_opening, position_of, review_of
from games.models import Attempt, Game, ImportedGame, Notification, Review
from games.notifications import commands as notifications
from games.play.policy import policy_of
from games.play.slow.fair_play import require_no_slow_game_in
from games.rules.position import Position
from games.runtime.jobs.queue import Lease
from games.runtime.refusals import RefusedError

_REVIEWS = Limit("reviews", attempts=30, seconds=3600)


def request_review(user: User, game: Game | ImportedGame) -> Review:
    """Queue a review, or return the one that the game has. One that was given up goes on."""
    position = position_of(game)
    if not position.moves or (isinstance(game, Game) and game.is_live):
        raise RefusedError("not_reviewable")
    if isinstance(game, ImportedGame) or not policy_of(game).has_two_people:
        # One person can make such a game say anything.
        require_no_slow_game_in(user, position)
    if (review := review_of(game)) and (review.is_done or not was_given_up(review)):
        return review
    unjudged = moves_in_opening(game) if isinstance(game, Game) else 0
    subject: dict[str, Any] = {"game" if isinstance(game, Game) else "imported": game}
    with transaction.atomic():
        # The game's row is the lock against its deletion, and against a second request.
        if not type(game).objects.select_for_update(no_key=True).filter(pk=game.pk).exists():
            raise RefusedError("not_reviewable")
        admit(user, _REVIEWS)
        review = Review.objects.filter(**subject).first()
        if review and review.position != position:
            # The import's rule set or size has changed, and its wins with it.
            Attempt.objects.filter(missed_in_import=game.pk).update(missed_in_import=None)
            delete_with_jobs(review)
            review = None
        if review is None:
            review = Review(**subject, unjudged=unjudged, asked_at=timezone.now())
            review.position = position
            review.save()
        add_job(review, asker=user.pk)
    return review


def next_position(review: Review) -> tuple[Position, str | None, Verdict | None]:
    """With the move played there and the verdict on what it led to, for a review runs backwards."""
    game = review.position
    if not review.verdicts:
        return game, None, None
    ply = len(game.moves) - len(review.verdicts)
    return game.at(ply), game.moves[ply], Verdict(**review.verdicts[-1])


@transaction.atomic
def save_progress(lease: Lease, review: Review) -> None:
    lease.save(done=len(review.verdicts), total=len(review.position.moves) + 1)
    # An import may have been deleted meanwhile, and its review with it.
    still_there = Review.objects.filter(pk=review.pk).update(verdicts=review.verdicts)
    game = (review.game or review.imported) if still_there and review.is_done else None
    asker = User.objects.filter(pk=lease.job.arguments.get("asker"), is_active=True)
    if game and (user := asker.first()):
        kind, path = Notification.Kind.REVIEW, game.get_absolute_url()
        notifications.post(Notification(user=user, kind=kind, subject=game.pk, path=path))
