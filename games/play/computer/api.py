from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.throttle import BatchedLimit
from games.play import explanations
from games.play.computer.commands import turn_coach_on
from games.play.queries.games import games
from games.play.queries.tables import is_barred_from_engine
from games.play.slow.fair_play import require_no_slow_game_at
from games.rules.layout import Layout
from games.rules.position import Position
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import ScriptView, asker_of

_ADVICE = BatchedLimit("coach", attempts=120, seconds=60, batch=20)


class Coach(ScriptView):
    def get(self, request: Request, table_id: str) -> Response:
        """What the coach says of the turn in progress. Only the game's player is told."""
        game = get_object_or_404(games(), table=table_id, ended_at=None, coached=True)
        user, match = game.player(game.to_act), game.match()
        advice = None
        if user == request.user and match.step is None:
            if is_barred_from_engine(user):
                raise RefusedError("no_hints")
            require_no_slow_game_at(user, Position(game.rule, game.size, tuple(game.moves)))
            if wait := _ADVICE.spend(user.pk):
                raise RefusedError("rate_limited", seconds=wait)
            advice = explanations.of_danger(Layout.of(match.board), match.board.turn)
        return Response({"game": game.id, "turn_id": game.turn_id, "explanation": advice})

    def post(self, request: Request, table_id: str) -> Response:
        turn_coach_on(asker_of(request), table_id, request.POST.get("game", ""))
        return Response({})
