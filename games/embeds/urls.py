"""Each page has the address of its full page, under `FOLDER`."""

from django.urls import path, re_path

from games.embeds import api, views
from games.learning.studies import api as studies
from games.models.terms import ID_PATTERN

FOLDER = "embed/"

_PUZZLE = f"^puzzles/(?P<puzzle_id>{ID_PATTERN})"
_STUDY = f"^studies/(?P<study_id>{ID_PATTERN})"
_CHAPTER = f"{_STUDY}/chapters/(?P<chapter_id>{ID_PATTERN})"
_read_node = studies.Node.as_view(http_method_names=["get", "head"])

urlpatterns = [
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", views.game, name="embedded_game"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/$", views.table, name="embedded_table"),
    re_path(
        rf"^tournaments/(?P<tournament_id>{ID_PATTERN})/$", views.standings, name="embedded_event"
    ),
    path("puzzles/daily/", views.daily_puzzle, name="embedded_puzzle"),
    re_path(rf"{_PUZZLE}/try/$", api.PuzzleTry.as_view()),
    re_path(rf"{_PUZZLE}/hint/$", api.PuzzleHint.as_view()),
    re_path(rf"{_PUZZLE}/solution/$", api.PuzzleSolution.as_view()),
    re_path(rf"{_STUDY}/$", views.study, name="embedded_study"),
    re_path(rf"{_STUDY}/contents/$", studies.Contents.as_view()),
    re_path(rf"{_CHAPTER}/(?P<number>[0-9]{{1,9}})/$", _read_node),
    re_path(rf"{_CHAPTER}/try/$", api.ExerciseTry.as_view()),
]
