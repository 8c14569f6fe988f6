"""Judges the moves of an embedded puzzle or exercise. No guest is made, and no attempt stored."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from games.learning.puzzles import daily, judging
from games.learning.studies import access
from games.learning.studies.commands import exercises
from games.models import Puzzle
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView
from games.runtime.rest.throttles import RequestThrottle


class _Question(ScriptView):
    authentication_classes = []
    throttle_classes = [RequestThrottle]

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view = super().as_view(**options)
        # A frame has no CSRF cookie, and there is nobody here whose request could be forged.
        view.csrf_exempt = True
        return view


class PuzzleTry(_Question):
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle, line = _place_in(request, puzzle_id)
        move = judging.checked_move(puzzle, line, request.POST.get("point", "").lower())
        return Response(judging.report_by_book(puzzle, line, move))


class PuzzleHint(_Question):
    def post(self, request: Request, puzzle_id: str) -> Response:
        return Response({"explanation": judging.hint_for(*_place_in(request, puzzle_id))})


class PuzzleSolution(_Question):
    def post(self, request: Request, puzzle_id: str) -> Response:
        return Response({"explanation": judging.solution_of(_place_in(request, puzzle_id)[0])})


class ExerciseTry(_Question):
    def post(self, request: Request, study_id: str, chapter_id: str) -> Response:
        chapter = access.chapter_in(access.open_study(study_id, None)[0], chapter_id)
        line, move = request.POST.get("line", "").split(), request.POST.get("move", "")
        return Response(exercises.judge(chapter, line, move))


def _place_in(request: Request, puzzle_id: str) -> tuple[Puzzle, list[str]]:
    """Of any day, because a frame may have been open since an earlier one."""
    puzzle = get_object_or_404(daily.candidates(), pk=puzzle_id)
    line = request.POST.get("line", "").split()
    if not judging.is_in_book(puzzle, line):
        raise RefusedError("stale_turn")
    return puzzle, line
