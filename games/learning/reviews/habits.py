"""What someone's reviewed games say that they most often miss."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.learning.lessons.course import lessons
from games.learning.reviews.findings import findings
from games.learning.reviews.queries import verdicts_of
from games.models import Game, Review
from games.play.queries.games import played_by
from games.play.visibility import PUBLIC
from games.rules import Colour

_GAMES, _SHOWN = 20, 4


class Habit(NamedTuple):
    label: Any
    lesson: str
    causes: str


_HABITS = [
    Habit(_("Missed five in a row"), "five", "missed_five"),
    Habit(_("Left a four unblocked"), "block-a-four", "left_four allowed_five"),
    Habit(_("Missed an open four"), "open-four", "missed_open_four"),
    Habit(_("Left an open three unblocked"), "block-a-three", "left_three allowed_open_four"),
    Habit(_("Missed a double three"), "double-three", "missed_double_three"),
    Habit(_("Missed a four-three"), "four-three", "missed_four_three"),
    Habit(_("Missed a double four"), "double-four", "missed_double_four"),
    Habit(
        _("Allowed two threats at once"),
        "see-it-coming",
        "allowed_double_three allowed_four_three allowed_double_four",
    ),
    Habit(_("Missed a win by fours"), "fours", "missed_fours"),
    Habit(_("Missed a win by threats"), "threats", "missed_threats"),
    Habit(_("Allowed a win by fours"), "stop-the-fours", "allowed_fours"),
    Habit(_("Allowed a win by threats"), "the-right-block", "allowed_threats"),
    Habit(_("Overlooked a forbidden-point trap"), "traps", "missed_trap allowed_trap"),
]


def habits_of(player: User, viewer: User | None) -> dict[str, Any]:
    """Each counts once in a game. Others are told only of public games."""
    games = Game.objects.filter(played_by(player), one_screen=False, review__isnull=False)
    latest = (games if viewer == player else games.filter(PUBLIC)).order_by("-ended_at")
    reviews = Review.objects.filter(game__in=list(latest.values_list("pk", flat=True)[:_GAMES]))
    done = [review for review in reviews.select_related("game") if review.is_done]
    counts: Counter[tuple[int, Colour]] = Counter()
    for review in done:
        assert review.game
        colour = Colour.BLACK if review.game.black_id == player.pk else Colour.WHITE
        causes = _causes(review, review.asked_at)[colour]
        counts.update((n, colour) for n, h in enumerate(_HABITS) if causes & set(h.causes.split()))
    rows = [
        {
            "label": habit.label,
            "lesson": lessons()[habit.lesson],
            "black": counts[number, Colour.BLACK],
            "white": counts[number, Colour.WHITE],
        }
        for number, habit in enumerate(_HABITS)
        if counts[number, Colour.BLACK] or counts[number, Colour.WHITE]
    ]
    rows.sort(key=lambda row: -row["black"] - row["white"])
    return {"games": len(done), "rows": rows[:_SHOWN]}


@lru_cache(maxsize=500)
def _causes(review: Review, asked_at: object) -> dict[Colour, set[str]]:
    """A finished review never changes. `asked_at` tells it from a later one with the same key."""
    found = findings(review.position, verdicts_of(review), review.unjudged)
    return {c: {f.cause for f in found if Colour.of_ply(f.ply) is c} for c in Colour}
