"""The docstrings here are the descriptions in the API's schema."""

from functools import partial
from typing import Any

from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.views import user_of, viewer_of
from games.history.games.api import paged_games
from games.history.profiles import queries as stats
from games.history.profiles import shapes
from games.history.profiles.queries import player_or_404
from games.models.labels import RATED_PACES, RULES
from games.play.queries import messages
from games.play.ratings import queries as ratings
from games.play.shapes import Person
from games.runtime.rest.pagination import paged
from games.runtime.rest.schema import CURSOR, operation
from games.runtime.rest.shapes import page_of


class RatingQuerySerializer(serializers.Serializer[None]):
    rule = serializers.ChoiceField(list(RULES), default="freestyle")
    pace = serializers.ChoiceField(list(RATED_PACES), default="live")


class LeaderboardQuerySerializer(RatingQuerySerializer):
    provisional = serializers.BooleanField(allow_null=True, default=None)


def _query(request: Request, serializer: type[RatingQuerySerializer]) -> dict[str, Any]:
    query = serializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    return dict(query.validated_data)


class Me(APIView):
    permission_classes = [IsAuthenticated]

    @operation("get_me", {200: Person})
    def get(self, request: Request) -> Response:
        """Whose token or session this is."""
        return Response(messages.person(user_of(request)))


class PlayerStats(APIView):
    @operation("get_stats", {200: shapes.Stats})
    def get(self, request: Request, name: str) -> Response:
        """A player's results and ratings."""
        return Response(stats.player_stats(player_or_404(name)))


class HeadToHead(APIView):
    @operation("get_head_to_head", {200: shapes.HeadToHead})
    def get(self, request: Request, name: str, opponent: str) -> Response:
        """Results from the first player's side. Private games count only for these two."""
        return Response(
            stats.head_to_head(player_or_404(name), player_or_404(opponent), viewer_of(request))
        )


class RatingHistory(APIView):
    @operation("list_ratings", {200: page_of(shapes.RatingPoint)}, RatingQuerySerializer, CURSOR)
    def get(self, request: Request, name: str) -> Response:
        """A player's rating after each rated game, newest first."""
        player = player_or_404(name)
        games = stats.rated_games(player, **_query(request, RatingQuerySerializer))
        return paged_games(request, games, partial(stats.rating_point, player))


class Leaderboard(APIView):
    @operation("list_leaders", {200: page_of(shapes.Leader)}, LeaderboardQuerySerializer, CURSOR)
    def get(self, request: Request) -> Response:
        """The players of a rule set, highest rating first."""
        ranked = ratings.leaderboard(**_query(request, LeaderboardQuerySerializer))
        return paged(request, ranked, "-rating", ratings.leaderboard_row)
