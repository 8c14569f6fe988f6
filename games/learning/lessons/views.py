from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.views import viewer_of
from games.learning.lessons import progress, replies
from games.learning.lessons.course import Lesson, chapters, lessons


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    context = {"course": progress.course_for(viewer_of(request))}
    return render(request, "learning/lessons/course.html", context)


@require_safe
def lesson(request: HttpRequest, name: str) -> HttpResponse:
    shown, order = lesson_named(name), list(lessons().values())
    number, solved = order.index(shown) + 1, progress.solved_by(viewer_of(request))[name]
    context = {
        "lesson": shown,
        "number": number,
        "following": next(iter(order[number:]), None),
        "ends_chapter": any(chapter.lessons[-1] is shown for chapter in chapters()),
        "tasks": [
            replies.task_of(exercise) | {"solved": place in solved}
            for place, exercise in enumerate(shown.exercises, 1)
        ],
    }
    return render(request, "learning/lessons/lesson.html", context)


def lesson_named(name: str) -> Lesson:
    if name not in lessons():
        raise Http404
    return lessons()[name]
