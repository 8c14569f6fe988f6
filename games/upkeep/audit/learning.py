from collections.abc import Iterator

from django.db.models import Sum

from games.learning.lessons.course import lessons
from games.models import Attempt, Run, SolvedExercise, Solver


def solver_faults(solvers: list[Solver]) -> Iterator[str]:
    people = [solver.pk for solver in solvers]
    attempts = Attempt.objects.filter(user__in=people).values_list("user")
    changes = dict(attempts.annotate(total=Sum("rating_change", default=0)))
    runs = Run.objects.in_bulk(people)
    for solver in solvers:
        counted = Solver.START + changes.get(solver.pk, 0)
        if abs(solver.rating - counted) > 0.01:
            yield f"{solver.user}: the puzzle rating is {solver.rating:.0f}, not {counted:.0f}"
        if solver.pk in runs and sum(runs[solver.pk].results) > solver.best_run:
            yield f"{solver.user}: the latest timed run is better than the best"


def exercise_faults() -> Iterator[str]:
    for name, number in SolvedExercise.objects.values_list("lesson", "number").distinct():
        if name not in lessons() or not 1 <= number <= len(lessons()[name].exercises):
            yield f"lesson {name}: exercise {number} was solved, but is not in the course"
