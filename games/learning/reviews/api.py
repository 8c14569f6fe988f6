from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.views import user_of
from games.learning.reviews import shapes
from games.learning.reviews.commands import request_review
from games.learning.reviews.queries import review_report
from games.learning.reviews.subjects import review_of
from games.models import Game, ImportedGame, Review
from games.play.queries.games import games
from games.runtime.rest.schema import operation
from games.runtime.rest.script_views import ScriptView, asker_of


class PageReview(ScriptView):
    """For the replay page, of a played or an imported game."""

    model: type[Game | ImportedGame] = Game

    def get(self, request: Request, game_id: str) -> Response:
        review = review_of(self._game(game_id))
        return Response(review_report(review) if review else {"status": "none"})

    def post(self, request: Request, game_id: str) -> Response:
        game = self._game(game_id)
        return Response(review_report(request_review(asker_of(request), game)))

    def _game(self, game_id: str) -> Any:
        return get_object_or_404(self.model, pk=game_id)


class GameReview(APIView):
    @operation("get_review", {200: shapes.Review})
    def get(self, request: Request, game_id: str) -> Response:
        """The engine's review of a game, or its progress. 404 if nobody has asked for one."""
        return Response(review_report(get_object_or_404(Review, game=game_id)))

    @operation("request_review", {200: shapes.Review, 202: shapes.Review}, writes=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a review of a finished game. 202 until it is done, and then 200."""
        review = request_review(user_of(request), get_object_or_404(games(), pk=game_id))
        report = review_report(review)
        done = report["status"] == "done"
        return Response(report, status.HTTP_200_OK if done else status.HTTP_202_ACCEPTED)
