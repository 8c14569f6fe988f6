from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, ChoiceField, IntegerField, ListField
from rest_framework.views import APIView

from accounts.models import User
from accounts.views import viewer_of
from games.learning.puzzles import attempts, daily, judging, runs
from games.learning.puzzles import queries as puzzles
from games.models import Analysis, Puzzle
from games.models.labels import RULES
from games.runtime.rest.schema import operation
from games.runtime.rest.script_views import ScriptView, asker_of
from games.runtime.rest.shapes import Shape


class DailyPuzzle(Shape):
    id = CharField(help_text="Its page is /puzzles/ID/.")
    rule = ChoiceField(list(RULES))
    size = IntegerField()
    moves = ListField(child=CharField(), help_text="The solver plays the next one.")
    goal = ChoiceField(Puzzle.Goal.values)
    rating = IntegerField(help_text="An estimate, until many have tried it.")


class Daily(APIView):
    @operation("get_daily_puzzle", {200: DailyPuzzle})
    def get(self, request: Request) -> Response:
        """The puzzle of today's date in UTC."""
        puzzle = daily.puzzle_of(timezone.localdate())
        if puzzle is None:
            raise Http404
        known = {name: getattr(puzzle, name) for name in ("id", "rule", "size", "goal")}
        return Response({**known, "moves": puzzle.line.split(), "rating": round(puzzle.rating)})


class Try(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle, line, move = _move_in(request, puzzle_id)
        user = asker_of(request)
        judgement = attempts.try_move(user, puzzle, line, move)
        if isinstance(judgement, Analysis):
            return Response({"question": judgement.id})
        report = judging.report(puzzle, line, move, judgement)
        if judgement.verdict in ("solved", "wrong"):
            report["standing"] = _standing(user)
        return Response(report)


class Move(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        """For programs written for 0.1.0: any move but the last is a question, to be polled."""
        puzzle, line, move = _move_in(request, puzzle_id)
        question = attempts.ask_about(asker_of(request), puzzle, line, move)
        return Response({"question": question and question.id})


class Hint(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle, line, _ = _move_in(request, puzzle_id)
        user = asker_of(request)
        attempts.admit(user)
        attempts.require_played(user, puzzle, line)
        attempts.record_hint(user, puzzle)
        return Response({"explanation": judging.hint_for(puzzle, line)})


class Solution(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle, user = get_object_or_404(Puzzle, pk=puzzle_id), asker_of(request)
        attempts.admit(user)
        attempts.record_slip(user, puzzle)
        shown = {"moves": puzzle.solution.split(), "explanation": judging.solution_of(puzzle)}
        return Response({**shown, "standing": _standing(user)})


class RunState(ScriptView):
    def get(self, request: Request) -> Response:
        return Response(runs.state_of(viewer_of(request)))

    def post(self, request: Request) -> Response:
        return Response(runs.state_of(runs.start(asker_of(request)).user))


class RunTry(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle, line, move = _move_in(request, puzzle_id)
        user = asker_of(request)
        report = judging.report(puzzle, line, move, runs.try_move(user, puzzle, line, move))
        return Response({**report, "run": runs.state_of(user)})


def _move_in(request: Request, puzzle_id: str) -> tuple[Puzzle, list[str], str]:
    line, move = request.POST.get("line", "").split(), request.POST.get("point", "").lower()
    return get_object_or_404(Puzzle, pk=puzzle_id), line, move


def _standing(user: User) -> dict[str, Any]:
    rating = round(puzzles.solver_of(user).rating)
    return {"rating": rating, "streak": daily.streak_of(user)["days"]}
