"""A feature's `urls.py` has its pages in `urlpatterns`, and its REST routes in `api_patterns`."""

from django.urls import include, path

from games.community import urls as community
from games.embeds import urls as embeds
from games.history import urls as history
from games.learning import urls as learning
from games.lobby import urls as lobby
from games.my_games import urls as my_games
from games.notifications import urls as notifications
from games.play import urls as play
from games.runtime.rest import schema
from games.tournaments import urls as tournaments

_api_patterns = [
    *lobby.api_patterns,
    *play.api_patterns,
    *my_games.api_patterns,
    *history.api_patterns,
    *learning.api_patterns,
    *tournaments.api_patterns,
    path("schema/", schema.Schema.as_view(), name="api_schema"),
    path("docs/", schema.Docs.as_view(), name="api_docs"),
]

urlpatterns = [
    path("api/v1/", include(_api_patterns)),
    *lobby.urlpatterns,
    *play.urlpatterns,
    *my_games.urlpatterns,
    *notifications.urlpatterns,
    *history.urlpatterns,
    *learning.urlpatterns,
    *tournaments.urlpatterns,
    *community.urlpatterns,
    path(embeds.FOLDER, include(embeds.urlpatterns)),
]
