from django.urls import path, re_path

from games.models.terms import ID_PATTERN
from games.my_games import api, plan_views, views

_TABLE = f"^tables/(?P<table_id>{ID_PATTERN})"

urlpatterns = [
    path("my-games/", views.page, name="my_games"),
    path("my-games/next/", views.next_game, name="next_game"),
    path("my-games/vacation/", views.vacation, name="vacation"),
    re_path(rf"{_TABLE}/plan/$", plan_views.page, name="plan"),
    re_path(rf"{_TABLE}/plan/lines/$", plan_views.Lines.as_view()),
    re_path(rf"{_TABLE}/plan/notes/$", plan_views.Notes.as_view()),
]

api_patterns = [
    path("me/games/", api.MyGames.as_view()),
    re_path(rf"{_TABLE}/moves/$", api.Moves.as_view()),
]
