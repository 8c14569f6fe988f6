from django.urls import path, re_path

from games.learning.analysis import views as analysis
from games.learning.puzzles import views as puzzles
from games.learning.reviews import api as reviews
from games.models.terms import ID_PATTERN

_SERIES = "(?P<grade>easy|medium|hard|missed)"

urlpatterns = [
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/review/$", reviews.of_game, name="game_review"),
    re_path(
        rf"^imports/(?P<game_id>{ID_PATTERN})/review/$", reviews.of_import, name="import_review"
    ),
    path("analysis/", analysis.board, name="analysis"),
    path("analysis/rulings/", analysis.rulings),
    re_path(r"^analysis/(?P<kind>lines|win)/$", analysis.ask),
    re_path(rf"^analysis/answers/(?P<question_id>{ID_PATTERN})/$", analysis.answer),
    path("play/from/", analysis.play_from, name="play_from"),
    path("puzzles/", puzzles.overview, name="puzzles"),
    re_path(rf"^puzzles/next/{_SERIES}/$", puzzles.next_puzzle, name="next_puzzle"),
    re_path(
        rf"^puzzles/next/{_SERIES}/(?P<after>{ID_PATTERN})/$",
        puzzles.next_puzzle,
        name="next_puzzle",
    ),
    re_path(rf"^puzzles/(?P<puzzle_id>{ID_PATTERN})/$", puzzles.puzzle, name="puzzle"),
    re_path(rf"^puzzles/(?P<puzzle_id>{ID_PATTERN})/move/$", puzzles.move),
    re_path(rf"^puzzles/(?P<puzzle_id>{ID_PATTERN})/solution/$", puzzles.solution),
]
