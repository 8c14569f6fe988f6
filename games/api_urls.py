from django.urls import path, re_path

from games.history.games import api as views
from games.models.terms import ID_PATTERN
from games.runtime.rest import schema

urlpatterns = [
    path("tables/", views.TableList.as_view()),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/$", views.TableDetail.as_view()),
    path("games/", views.GameList.as_view()),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", views.GameDetail.as_view()),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/review/$", views.GameReview.as_view()),
    path("players/<str:name>/export/", views.GameExport.as_view()),
    path("players/<str:name>/stats/", views.PlayerStats.as_view()),
    path("players/<str:name>/ratings/", views.RatingHistory.as_view()),
    path("players/<str:name>/versus/<str:opponent>/", views.HeadToHead.as_view()),
    path("me/", views.Me.as_view()),
    path("leaderboard/", views.Leaderboard.as_view()),
    path("schema/", schema.Schema.as_view(), name="api_schema"),
    path("docs/", schema.Docs.as_view(), name="api_docs"),
]
