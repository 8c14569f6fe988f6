from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from games.learning.analysis import queries as positions
from games.learning.puzzles import attempts
from games.models import Puzzle
from games.runtime.rest.script_views import ScriptView, asker_of


class Move(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        line, point = request.POST.get("line", "").split(), request.POST.get("point", "")
        puzzle = get_object_or_404(Puzzle, pk=puzzle_id)
        if question := attempts.try_move(asker_of(request), puzzle, line, point):
            return Response({"question": question.id})
        won = puzzle.position.after(*line, point).board()
        return Response({"question": None, "position": positions.rulings(won)})


class Solution(ScriptView):
    def post(self, request: Request, puzzle_id: str) -> Response:
        puzzle = get_object_or_404(Puzzle, pk=puzzle_id)
        return Response({"moves": attempts.give_up(asker_of(request), puzzle)})
