from django.urls import path, re_path

from games.history.exports import views as exports
from games.history.games import api as games_api
from games.history.games import views as games
from games.history.imports import api as imports_api
from games.history.imports import views as imports
from games.history.profiles import api as profiles_api
from games.history.profiles import views as profiles
from games.models.terms import ID_PATTERN
from games.records.writing import FORMATS

_ID = f"(?P<game_id>{ID_PATTERN})"
_JOB = f"(?P<job_id>{ID_PATTERN})"
_FORMAT = f"(?P<format_name>{'|'.join(FORMATS)})"

urlpatterns = [
    path("games/", games.game_list, name="games"),
    re_path(rf"^games/{_ID}/$", games.game, name="game"),
    path("players/<str:name>/", profiles.player, name="player"),
    path("leaderboard/", profiles.leaderboard, name="leaderboard"),
    path("import/", imports.import_games, name="import_games"),
    re_path(rf"^import/{_JOB}/$", imports.one_import, name="import"),
    re_path(rf"^import/{_JOB}/progress/$", imports_api.Progress.as_view(), name="import_progress"),
    re_path(rf"^import/{_JOB}/cancel/$", imports.cancel_import, name="cancel_import"),
    path("imports/", imports.imported_games, name="imported_games"),
    re_path(rf"^imports/{_ID}/$", imports.imported_game, name="imported_game"),
    re_path(rf"^imports/{_ID}/terms/$", imports.change_terms, name="imported_game_terms"),
    re_path(rf"^imports/{_ID}/delete/$", imports.delete_game, name="delete_imported_game"),
    path("imports/delete-all/", imports.delete_all_games, name="delete_imported_games"),
    re_path(rf"^export/games/{_ID}/{_FORMAT}/$", exports.one_game, name="export_game"),
    re_path(rf"^export/games/{_ID}/lib/$", exports.one_library, name="export_library"),
    re_path(rf"^export/players/(?P<name>[^/]+)/{_FORMAT}/$", exports.played, name="export_games"),
    re_path(rf"^export/imports/{_FORMAT}/$", exports.imported, name="export_imports"),
    path("diagram.svg", exports.diagram, name="diagram"),
    path("diagram.png", exports.diagram, {"kind": "png"}, name="diagram_png"),
    path("diagram.gif", exports.diagram, {"kind": "gif"}, name="diagram_gif"),
]

api_patterns = [
    path("games/", games_api.GameList.as_view()),
    re_path(rf"^games/{_ID}/$", games_api.GameDetail.as_view()),
    path("players/<str:name>/export/", games_api.GameExport.as_view()),
    path("players/<str:name>/stats/", profiles_api.PlayerStats.as_view()),
    path("players/<str:name>/ratings/", profiles_api.RatingHistory.as_view()),
    path("players/<str:name>/versus/<str:opponent>/", profiles_api.HeadToHead.as_view()),
    path("me/", profiles_api.Me.as_view()),
    path("leaderboard/", profiles_api.Leaderboard.as_view()),
]
