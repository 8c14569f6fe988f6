from django.urls import path, re_path

from games.learning.analysis import api as analysis_api
from games.learning.analysis import views as analysis
from games.learning.editor import api as editor_api
from games.learning.editor.views import editor
from games.learning.explorer import api as explorer_api
from games.learning.explorer.views import explorer
from games.learning.guide import guide
from games.learning.lessons import api as lessons_api
from games.learning.lessons import views as lessons
from games.learning.puzzles import api as puzzles_api
from games.learning.puzzles import views as puzzles
from games.learning.puzzles.queries import SERIES
from games.learning.reviews.api import GameReview, PageReview
from games.learning.studies import urls as studies
from games.models import ImportedGame
from games.models.terms import ID_PATTERN

_GAME = f"(?P<game_id>{ID_PATTERN})"
_PUZZLE = f"^puzzles/(?P<puzzle_id>{ID_PATTERN})"
_NEXT = f"^puzzles/next/(?P<series>{'|'.join(SERIES)})"
_EXERCISE = "learn/<slug:name>/<int:number>"

urlpatterns = [
    path("how-to-play/", guide, name="guide"),
    re_path(rf"^games/{_GAME}/review/$", PageReview.as_view(), name="game_review"),
    re_path(
        rf"^imports/{_GAME}/review/$", PageReview.as_view(model=ImportedGame), name="import_review"
    ),
    path("analysis/", analysis.board, name="analysis"),
    path("analysis/rulings/", analysis_api.Rulings.as_view()),
    re_path(r"^analysis/(?P<kind>lines|win|defences)/$", analysis_api.Ask.as_view()),
    re_path(rf"^analysis/answers/(?P<question_id>{ID_PATTERN})/$", analysis_api.Answer.as_view()),
    path("play/from/", analysis.play_from, name="play_from"),
    path("editor/", editor, name="editor"),
    path("editor/check/", editor_api.Check.as_view()),
    path("editor/invite/", editor_api.Invite.as_view()),
    *studies.urlpatterns,
    path("explorer/", explorer, name="explorer"),
    path("explorer/moves/", explorer_api.PageExplorer.as_view()),
    path("learn/", lessons.course, name="course"),
    path("learn/<slug:name>/", lessons.lesson, name="lesson"),
    path(f"{_EXERCISE}/try/", lessons_api.Try.as_view()),
    path(f"{_EXERCISE}/hint/", lessons_api.Hint.as_view()),
    path("puzzles/", puzzles.overview, name="puzzles"),
    path("puzzles/daily/", puzzles.daily_puzzle, name="daily_puzzle"),
    path("puzzles/run/", puzzles.timed_run, name="timed_run"),
    path("puzzles/run/state/", puzzles_api.RunState.as_view()),
    re_path(rf"{_PUZZLE}/run/try/$", puzzles_api.RunTry.as_view()),
    re_path(rf"{_NEXT}/$", puzzles.next_puzzle, name="next_puzzle"),
    re_path(rf"{_NEXT}/(?P<after>{ID_PATTERN})/$", puzzles.next_puzzle, name="next_puzzle"),
    re_path(rf"{_PUZZLE}/$", puzzles.puzzle, name="puzzle"),
    re_path(rf"{_PUZZLE}/try/$", puzzles_api.Try.as_view()),
    re_path(rf"{_PUZZLE}/move/$", puzzles_api.Move.as_view()),
    re_path(rf"{_PUZZLE}/hint/$", puzzles_api.Hint.as_view()),
    re_path(rf"{_PUZZLE}/solution/$", puzzles_api.Solution.as_view()),
]

api_patterns = [
    re_path(rf"^games/{_GAME}/review/$", GameReview.as_view()),
    path("puzzles/daily/", puzzles_api.Daily.as_view()),
    path("explorer/", explorer_api.Explorer.as_view()),
]
