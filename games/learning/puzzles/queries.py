import secrets
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Attempt, Puzzle

_LENGTHS = {"easy": (1, 3), "medium": (4, 5), "hard": (6, 1000)}
GRADES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


def grade_of(puzzle: Puzzle) -> str:
    return next(grade for grade, (_, longest) in _LENGTHS.items() if puzzle.length <= longest)


def attempts_of(user: User | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(user=user) if user else Attempt.objects.none()


def progress(user: User | None) -> list[dict[str, Any]]:
    solved = attempts_of(user).exclude(solved_at=None)
    return [
        {
            "grade": grade,
            "label": GRADES[grade],
            "total": _listed(grade).count(),
            **solved.filter(puzzle__listed=True, puzzle__length__range=lengths).aggregate(
                solved=Count("id"), first_try=Count("id", filter=Q(slips=0))
            ),
        }
        for grade, lengths in _LENGTHS.items()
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


def next_puzzle(user: User | None, grade: str, after: str) -> Puzzle | None:
    """An unsolved one. Ids are digests, so their order is a shuffle that reaches every puzzle."""
    if grade == "missed":
        unsolved = Puzzle.objects.filter(attempts__in=missed_wins(user).filter(solved_at=None))
    else:
        unsolved = _listed(grade).exclude(attempts__in=attempts_of(user).exclude(solved_at=None))
    ordered = unsolved.order_by("id")
    return ordered.filter(id__gt=after or secrets.token_hex(6)).first() or ordered.first()


def _listed(grade: str) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(listed=True, length__range=_LENGTHS[grade])
