"""The home page, a replay and a profile show learning through these, and import none of it."""

from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from games.learning.lessons.progress import course_for
from games.learning.puzzles import daily
from games.learning.puzzles.queries import solver_of, task_of
from games.learning.reviews.habits import habits_of
from games.learning.reviews.subjects import colour_played
from games.lobby.queries.ladder import ladder_of
from games.models import Game, ImportedGame

register = template.Library()


@register.filter
def colour_played_by(game: Game | ImportedGame, user: object) -> str:
    return colour_played(game, _person(user)) or ""


@register.simple_tag
def todays_puzzle(viewer: object) -> dict[str, Any] | None:
    puzzle = daily.puzzle_of(timezone.localdate())
    if puzzle is None:
        return None
    return {"puzzle": puzzle, "task": task_of(puzzle), "streak": daily.streak_of(_person(viewer))}


@register.simple_tag
def course_of(viewer: object) -> dict[str, Any]:
    return course_for(_person(viewer))


@register.simple_tag
def learning_of(user: User) -> dict[str, Any]:
    return {
        "course": course_for(user),
        "solver": solver_of(user),
        "streak": daily.streak_of(user),
        "ladder": ladder_of(user),
    }


@register.simple_tag
def habits(player: User, viewer: object) -> dict[str, Any]:
    return habits_of(player, _person(viewer))


def _person(viewer: object) -> User | None:
    return viewer if isinstance(viewer, User) else None
