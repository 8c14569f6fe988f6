from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared
from games.learning.lessons.course import Lesson, chapters, lessons
from games.models import SolvedExercise
from games.play.commands.players import lock_players


@transaction.atomic
def record_solving(user: User, lesson: Lesson, number: int) -> None:
    lock_players(user)
    SolvedExercise.objects.update_or_create(
        user=user, lesson=lesson.name, number=number, defaults={"solved_at": timezone.now()}
    )


def solved_by(user: User | None) -> dict[str, set[int]]:
    solved = defaultdict(set)
    for lesson, number in _solved(user) if user else ():
        solved[lesson].add(number)
    return solved


def course_for(user: User | None) -> dict[str, Any]:
    """`next` is the first lesson that is not done, or None."""
    solved = solved_by(user)
    rows = {
        name: {
            "lesson": lesson,
            "number": number,
            "solved": len(solved[name]),
            "done": len(solved[name]) >= len(lesson.exercises),
        }
        for number, (name, lesson) in enumerate(lessons().items(), 1)
    }
    return {
        "chapters": [(c.title, [rows[lesson.name] for lesson in c.lessons]) for c in chapters()],
        "next": next((row for row in rows.values() if not row["done"]), None),
        "done": sum(bool(row["done"]) for row in rows.values()),
        "total": len(rows),
    }


@prepared
def _solved(user: User) -> QuerySet[SolvedExercise, tuple[str, int]]:
    return SolvedExercise.objects.filter(user=user).values_list("lesson", "number")
