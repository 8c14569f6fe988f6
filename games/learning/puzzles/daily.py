"""The daily puzzle. A date has one puzzle for everyone, and each reader has their own date."""

from datetime import date, timedelta

from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared
from games.models import Puzzle, SolvedDay

# Only what comes with the site has a book, and none of this changes as people play.
_SHORT = Q(listed=True, book__isnull=False) & (
    Q(goal=Puzzle.Goal.WIN, length=3) | Q(goal=Puzzle.Goal.DEFEND, length__lte=3)
)
_DAY = timedelta(days=1)
_PAST_MIDNIGHT = timedelta(hours=1)
# Choosing reads every puzzle, and only an upgrade changes the choice.
_REMEMBERED_SECONDS = 600


def candidates() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(_SHORT)


def puzzle_of(day: date) -> Puzzle | None:
    """Ids are digests, so their order is a shuffle. None until the site's puzzles are installed."""
    key = f"daily-puzzle:{day}"
    if (chosen := cache.get(key)) is None and (ids := _short_ids()):
        chosen = ids[day.toordinal() % len(ids)]
        cache.set(key, chosen, _REMEMBERED_SECONDS)
    return next(iter(_puzzle(chosen)), None) if chosen else None


def record_solving(user: User, puzzle: Puzzle) -> None:
    """One that was begun before midnight still counts for its day."""
    if not candidates().filter(pk=puzzle.pk).exists():
        return
    now = timezone.now()
    for day in {timezone.localdate(now), timezone.localdate(now - _PAST_MIDNIGHT)}:
        if puzzle_of(day) == puzzle:
            SolvedDay.objects.get_or_create(user=user, date=day)


def streak_of(user: User | None) -> dict[str, int]:
    """The days in a row up to today or yesterday, and whether today's is `solved`."""
    today = timezone.localdate()
    days = set(_solved_days(user)) if user else set()
    day, count = today if today in days else today - _DAY, 0
    while day in days:
        day, count = day - _DAY, count + 1
    return {"days": count, "solved": today in days}


@prepared
def _short_ids() -> QuerySet[Puzzle, str]:
    return candidates().order_by("id").values_list("id", flat=True)


@prepared
def _puzzle(puzzle_id: str) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(pk=puzzle_id)


@prepared
def _solved_days(user: User) -> QuerySet[SolvedDay, date]:
    return SolvedDay.objects.filter(user=user).values_list("date", flat=True)
