"""The private board of a slow game, with its conditional moves and notes."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.views import user_of
from games.models import Table
from games.play.queries.state import TableState, load_parts
from games.play.slow import plans
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView


@require_safe
@never_cache
@ensure_csrf_cookie
@login_required
def page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table, pk=table_id)
    try:
        shown = _plan(user_of(request), table_id)
    except RefusedError:
        return redirect(table)
    context = {"table": table, "plan": shown, "longest_notes": plans.MAX_NOTES_LENGTH}
    return render(request, "my_games/plan.html", context)


class _Line(serializers.Serializer[None]):
    turn_id = serializers.IntegerField()
    moves = serializers.CharField(max_length=1000)
    remove = serializers.BooleanField(default=False)


class _Notes(serializers.Serializer[None]):
    notes = serializers.CharField(allow_blank=True, trim_whitespace=False)
    version = serializers.IntegerField()


class Lines(ScriptView):
    permission_classes = [IsAuthenticated]

    def get(self, request: Request, table_id: str) -> Response:
        return Response(_plan(user_of(request), table_id))

    def post(self, request: Request, table_id: str) -> Response:
        sent = _valid(_Line(data=request.data))
        change = plans.remove_line if sent["remove"] else plans.add_line
        change(user_of(request), table_id, sent["turn_id"], sent["moves"].split())
        return self.get(request, table_id)


class Notes(ScriptView):
    permission_classes = [IsAuthenticated]

    def post(self, request: Request, table_id: str) -> Response:
        saved = plans.save_notes(user_of(request), table_id, **_valid(_Notes(data=request.data)))
        return Response({"notes_version": saved.notes_version})


def _valid(sent: serializers.Serializer[None]) -> Any:
    sent.is_valid(raise_exception=True)
    return sent.validated_data


def _plan(user: User, table_id: str) -> dict[str, Any]:
    table = get_object_or_404(Table, pk=table_id)
    plan = plans.plan_of(TableState(table, *load_parts(table), now=timezone.now()), user)
    game = plan.game
    return {
        "moves": game.moves,
        "turn_id": game.turn_id,
        "over": not game.is_live,
        "your_turn": game.is_live and game.player(game.to_act) == user,
        "takes_lines": plans.takes_lines(game, user),
        "lines": plan.lines,
        "notes": plan.notes,
        "notes_version": plan.notes_version,
    }
