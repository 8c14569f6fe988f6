"""What someone's reviewed games say that they most often miss."""

from collections import Counter
from functools import lru_cache
from typing import Any

from django.db.models import Q

from accounts.models import User
from games.history.games.paging import nearest
from games.learning.lessons.course import lessons
from games.learning.reviews.advice import HABITS
from games.learning.reviews.findings import findings
from games.learning.reviews.queries import verdicts_of
from games.models import Game, Review
from games.play.visibility import PUBLIC
from games.rules import Colour

_GAMES, _SHOWN = 20, 4


def habits_of(player: User, viewer: User | None) -> dict[str, Any]:
    """Each counts once in a game. Others are told only of public games."""
    games = Game.objects.filter(ended_at__isnull=False, one_screen=False, review__isnull=False)
    shown = games if viewer == player else games.filter(PUBLIC)
    sides = [shown.filter(Q((colour.value, player))) for colour in Colour]
    reviews = Review.objects.filter(game__in=nearest(sides, _GAMES))
    done = [review for review in reviews.select_related("game") if review.is_done]
    counts: Counter[tuple[int, Colour]] = Counter()
    for review in done:
        assert review.game
        colour = Colour.BLACK if review.game.black_id == player.pk else Colour.WHITE
        causes = _causes(review, review.asked_at)[colour]
        counts.update((n, colour) for n, h in enumerate(HABITS) if causes & set(h.causes.split()))
    rows = [
        {
            "label": habit.label,
            "lesson": lessons()[habit.lesson],
            "black": counts[number, Colour.BLACK],
            "white": counts[number, Colour.WHITE],
        }
        for number, habit in enumerate(HABITS)
        if counts[number, Colour.BLACK] or counts[number, Colour.WHITE]
    ]
    rows.sort(key=lambda row: -row["black"] - row["white"])
    return {"games": len(done), "rows": rows[:_SHOWN]}


@lru_cache(maxsize=500)
def _causes(review: Review, asked_at: object) -> dict[Colour, set[str]]:
    """A finished review never changes. `asked_at` tells it from a later one with the same key."""
    found = findings(review.position, verdicts_of(review), review.unjudged)
    return {c: {f.cause for f in found if Colour.of_ply(f.ply) is c} for c in Colour}
