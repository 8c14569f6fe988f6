from django.http import Http404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.guests import user_or_new_guest
from accounts.throttle import BatchedLimit, address_of
from games.learning.lessons import judging, progress, replies
from games.learning.lessons.course import Exercise
from games.learning.lessons.views import lesson_named
from games.rules import MalformedMoveError, Point
from games.rules.point import Move, parse_move
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView

# A whole class may be at one address before any of them has an account.
_TRIES = BatchedLimit("lesson tries", attempts=1200, seconds=60, batch=40)


class Try(ScriptView):
    def post(self, request: Request, name: str, number: int) -> Response:
        """Where the site takes no guests, a visitor can still learn, and nothing is kept."""
        exercise, line = _read(request, name, number)
        answer = request.POST.get("point", "")
        if exercise.goal in replies.CHOICES:
            reply = replies.reply_to_choice(exercise, answer)
        else:
            point = _move(answer)
            if not isinstance(point, Point) or max(point) >= exercise.size:
                raise RefusedError("off_board")
            if not judging.is_free(exercise, line, point):
                raise RefusedError("occupied")
            reply = replies.reply_to(exercise, line, point)
        if reply["verdict"] == "solved" and (user := user_or_new_guest(request._request)):
            progress.record_solving(user, lesson_named(name), number)
        return Response(reply)


class Hint(ScriptView):
    def post(self, request: Request, name: str, number: int) -> Response:
        exercise, line = _read(request, name, number)
        if exercise.goal in replies.CHOICES:
            raise Http404
        return Response({"explanation": replies.hint_for(exercise, line)})


def _read(request: Request, name: str, number: int) -> tuple[Exercise, tuple[Move, ...]]:
    exercises = lesson_named(name).exercises
    if not 1 <= number <= len(exercises):
        raise Http404
    if wait := _TRIES.spend(request.user.pk or address_of(request._request)):
        raise RefusedError("rate_limited", seconds=wait)
    exercise, line = exercises[number - 1], tuple(map(_move, request.POST.get("line", "").split()))
    if line and not (exercise.goal in ("win", "fours") and judging.is_played(exercise, line)):
        raise RefusedError("stale_turn")
    return exercise, line


def _move(text: str) -> Move:
    try:
        return parse_move(text)
    except MalformedMoveError:
        raise RefusedError("bad_point") from None
