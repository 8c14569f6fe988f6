from rest_framework.request import Request
from rest_framework.response import Response

from accounts.views import viewer_of
from games.learning.analysis import commands as analysis
from games.learning.analysis import queries as positions
from games.learning.analysis.forms import PositionForm, QuestionForm
from games.learning.engine_jobs import ROUND_SECONDS, pause_ms, was_given_up
from games.models import Analysis
from games.runtime.engine_pool import pool
from games.runtime.rest.script_views import ScriptView, asker_of


class Rulings(ScriptView):
    def get(self, request: Request) -> Response:
        position = PositionForm(request.query_params).position()
        return Response(positions.rulings(positions.checked_board(position)))


class Ask(ScriptView):
    def post(self, request: Request, kind: str) -> Response:
        form, asked = QuestionForm(request.data), Analysis.Kind(kind)
        position = form.position()
        number = form.cleaned_data["round"] if asked == Analysis.Kind.LINES else None
        question = analysis.ask(asker_of(request), asked, position, round_number=number)
        return Response({"question": question.id, "is_last": number == len(ROUND_SECONDS) - 1})


class Answer(ScriptView):
    def get(self, request: Request, question_id: str) -> Response:
        question = Analysis.objects.filter(pk=question_id, user=request.user.pk).first()
        if question is None:
            return Response({"replaced": True, "answer": None})
        if question.answer is None:
            waiting = {
                "failed": was_given_up(question),
                "starting": not pool.compiled,
                "pause_ms": pause_ms(question),
            }
            return Response({"replaced": False, "answer": None, **waiting})
        return Response({"replaced": False, "answer": question.answer})

    def post(self, request: Request, question_id: str) -> Response:
        """The answer is no longer wanted."""
        if viewer := viewer_of(request):
            analysis.withdraw(viewer, question_id)
        return Response({})
