from rest_framework.request import Request
from rest_framework.response import Response

from games.learning.analysis import commands as analysis
from games.learning.analysis import queries as positions
from games.learning.analysis.forms import PositionForm
from games.learning.engine_jobs import was_given_up
from games.models import Analysis
from games.runtime.rest.script_views import ScriptView, asker_of


class Rulings(ScriptView):
    def get(self, request: Request) -> Response:
        position = PositionForm(request.query_params).position()
        return Response(positions.rulings(positions.checked_board(position)))


class Ask(ScriptView):
    def post(self, request: Request, kind: str) -> Response:
        position = PositionForm(request.data).position()
        question = analysis.ask(asker_of(request), Analysis.Kind(kind), position)
        return Response({"question": question.id})


class Answer(ScriptView):
    def get(self, request: Request, question_id: str) -> Response:
        question = Analysis.objects.filter(pk=question_id, user=request.user.pk).first()
        if question is None:
            return Response({"replaced": True, "answer": None})
        if question.answer is None:
            return Response({"replaced": False, "answer": None, "failed": was_given_up(question)})
        return Response({"replaced": False, "answer": question.answer})
