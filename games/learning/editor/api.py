from rest_framework.request import Request
from rest_framework.response import Response

from games.learning.analysis.commands import invite_to
from games.learning.analysis.forms import PositionForm
from games.learning.editor.forms import SetupForm
from games.learning.editor.queries import verdict_on
from games.runtime.rest.script_views import ScriptView, asker_of


class Check(ScriptView):
    def get(self, request: Request) -> Response:
        return Response(verdict_on(SetupForm(request.query_params).setup()))


class Invite(ScriptView):
    def post(self, request: Request) -> Response:
        position = PositionForm(request.data).position()
        return Response({"table": invite_to(asker_of(request), position).id})
