from django.urls import include, path, re_path

from games.models.terms import ID_PATTERN
from games.views import complaints, game_list, guide, history, lobby, own_data, players, tables

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/computer/", lobby.play_computer, name="play_computer"),
    path("play/one-screen/", lobby.play_one_screen, name="play_one_screen"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/$", tables.table, name="table"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/qr\.svg$", tables.qr_code, name="table_qr"),
    path("games/", game_list.game_list, name="games"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", history.game, name="game"),
    path("players/<str:name>/", players.player, name="player"),
    path("players/<str:name>/block/", complaints.block, name="block"),
    path("players/<str:name>/unblock/", complaints.unblock, name="unblock"),
    path("players/<str:name>/report/", complaints.report_player, name="report_player"),
    path("chat/report/", complaints.report_line, name="report_line"),
    path("accounts/settings/data/", own_data.download, name="download_data"),
    path("accounts/settings/delete/", own_data.delete_account, name="delete_account"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("", include("games.views.records.urls")),
    path("", include("games.views.study_urls")),
    path("how-to-play/", guide.guide, name="guide"),
]
