from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.views import viewer_of
from games.community.following import commands
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView


class Following(ScriptView):
    """For a table's page, which offers it after a game and must not be left for it."""

    def get(self, request: Request, name: str) -> Response:
        user, other = _pair(request, name)
        return Response({"followed": user.follows.filter(followed=other).exists()})

    def post(self, request: Request, name: str) -> Response:
        commands.follow(*_pair(request, name))
        return Response({"followed": True})


def _pair(request: Request, name: str) -> tuple[User, User]:
    if (viewer := viewer_of(request)) is None:
        raise RefusedError("login_required")
    return viewer, get_object_or_404(User.objects.named(name))
