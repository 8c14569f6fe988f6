import random
import secrets
from collections import Counter
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from games.engine.themes import DEFENCE
from games.learning.analysis.queries import rulings
from games.models import Attempt, Puzzle, Solver
from games.models.labels import COLOURS
from games.rules import Rule
from games.rules.shapes import Kind, Win

_LENGTHS = {"easy": (1, 3), "medium": (4, 5), "hard": (6, 1000)}
GRADES = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}
THEMES = {
    Kind.OPEN_FOUR.value: gettext_lazy("Open four"),
    Kind.FOUR_THREE.value: gettext_lazy("Four-three"),
    Kind.DOUBLE_THREE.value: gettext_lazy("Double three"),
    Kind.DOUBLE_FOUR.value: gettext_lazy("Double four"),
    Win.BY_FOURS.value: gettext_lazy("Win by fours"),
    Win.BY_THREATS.value: gettext_lazy("Win by threats"),
    Kind.TRAP.value: gettext_lazy("Forbidden-point trap"),
    DEFENCE: gettext_lazy("The only defence"),
}
_RULES = {
    Rule.FREESTYLE: gettext_lazy("Freestyle: five or more win"),
    Rule.STANDARD: gettext_lazy("Standard: six do not win"),
    Rule.RENJU: gettext_lazy("Renju: × is forbidden to Black"),
    Rule.CARO: gettext_lazy("Caro: a five shut at both ends does not win"),
}
SERIES = ["mixed", "again", "missed", *GRADES, *THEMES]
"""What "the next puzzle" may be the next of."""

# Somewhat below the solver's rating, so that most are solved.
_EASIER, _HARDER = 200, 50
_SHARE_OF_REPEATS = 1 / 3


def task_of(puzzle: Puzzle) -> dict[str, Any]:
    """What a page needs in order to set the puzzle."""
    colour = COLOURS[puzzle.position.turn]
    if puzzle.goal == Puzzle.Goal.DEFEND:
        title = _("{colour}: find the only defence").format(colour=colour)
    else:
        title = ngettext(
            "{colour} wins in {count} move",
            "{colour} wins in {count} moves",
            puzzle.length,
        ).format(colour=colour, count=puzzle.length)
    return {
        "id": puzzle.id,
        "goal": puzzle.goal,
        "colour": puzzle.position.turn,
        "title": title,
        "rule": _RULES[Rule(puzzle.rule)],
        "start": rulings(puzzle.position.board()),
    }


def themes_of(puzzle: Puzzle) -> dict[str, Any]:
    return {theme: THEMES[theme] for theme in puzzle.themes.split() if theme in THEMES}


def solver_of(user: User | None) -> Solver:
    return (Solver.objects.filter(user=user).first() if user else None) or Solver()


def attempts_of(user: User | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(user=user) if user else Attempt.objects.none()


def due_again(user: User | None) -> QuerySet[Attempt]:
    return attempts_of(user).filter(due_at__lte=timezone.now())


def progress(user: User | None) -> list[dict[str, Any]]:
    solved = attempts_of(user).exclude(solved_at=None)
    return [
        {
            "grade": grade,
            "label": GRADES[grade],
            "total": _listed(grade).count(),
            **solved.filter(puzzle__in=_listed(grade)).aggregate(
                solved=Count("id"), first_try=Count("id", filter=Q(slips=0, hinted=False))
            ),
        }
        for grade in _LENGTHS
    ]


def progress_by_theme(user: User | None) -> list[dict[str, Any]]:
    def counted(puzzles: QuerySet[Puzzle]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for themes, count in puzzles.values_list("themes").annotate(Count("id")):
            counts.update(dict.fromkeys(themes.split(), count))
        return counts

    listed = _listed("mixed")
    totals = counted(listed)
    solved = counted(listed.filter(attempts__in=attempts_of(user).exclude(solved_at=None)))
    return [
        {"theme": theme, "label": label, "total": totals[theme], "solved": solved[theme]}
        for theme, label in THEMES.items()
    ]


def missed_wins(user: User | None) -> QuerySet[Attempt]:
    missed = attempts_of(user).exclude(missed_in=None, missed_in_import=None)
    related = ("puzzle", "missed_in__black", "missed_in__white", "missed_in_import")
    return (
        missed.select_related(*related)
        .defer("missed_in_import__comments")
        .annotate(missed_at=Coalesce("missed_in__ended_at", "missed_in_import__imported_at"))
        .order_by("-missed_at", "id")
    )


def next_puzzle(user: User | None, series: str, after: str) -> Puzzle | None:
    attempts = attempts_of(user)
    if series == "missed":
        unsolved = missed_wins(user).filter(solved_at=None)
        return _shuffled(Puzzle.objects.filter(attempts__in=unsolved), after)
    due = Puzzle.objects.filter(attempts__in=due_again(user))
    if series == "again":
        return _shuffled(due, after)
    repeats = series == "mixed" and random.random() < _SHARE_OF_REPEATS
    if repeats and (repeat := _shuffled(due.exclude(pk=after), after)):
        return repeat
    untried = _listed(series).exclude(attempts__in=attempts).exclude(pk=after)
    unsolved_listed = _listed(series).exclude(attempts__in=attempts.exclude(solved_at=None))
    return _fitting(untried, solver_of(user).rating) or _shuffled(unsolved_listed, after)


def _fitting(puzzles: QuerySet[Puzzle], rating: float) -> Puzzle | None:
    wanted = rating + random.uniform(-_EASIER, _HARDER)
    nearest = (
        puzzles.filter(rating__gte=wanted).order_by("rating").first(),
        puzzles.filter(rating__lt=wanted).order_by("-rating").first(),
    )
    return min(filter(None, nearest), key=lambda found: abs(found.rating - wanted), default=None)


def _shuffled(puzzles: QuerySet[Puzzle], after: str) -> Puzzle | None:
    """Ids are digests, so their order is a shuffle that reaches every puzzle."""
    ordered = puzzles.order_by("id")
    return ordered.filter(id__gt=after or secrets.token_hex(6)).first() or ordered.first()


def _listed(series: str) -> QuerySet[Puzzle]:
    listed = Puzzle.objects.filter(listed=True)
    if series in GRADES:
        return listed.filter(goal=Puzzle.Goal.WIN, length__range=_LENGTHS[series])
    return listed.filter(themes__contains=series) if series in THEMES else listed
