from django.urls import include, path, re_path

from games.models.terms import ID_PATTERN
from games.views import complaints, game_list, guide, history, login, own_data, players

urlpatterns = [
    path("", include("games.views.lobby_urls")),
    path("games/", game_list.game_list, name="games"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", history.game, name="game"),
    path("players/<str:name>/", players.player, name="player"),
    path("players/<str:name>/block/", complaints.block, name="block"),
    path("players/<str:name>/unblock/", complaints.unblock, name="unblock"),
    path("players/<str:name>/report/", complaints.report_player, name="report_player"),
    path("chat/report/", complaints.report_line, name="report_line"),
    path("accounts/login/", login.LoginView.as_view(), name="login"),
    path(
        "accounts/reset/<uidb64>/<token>/",
        login.PasswordResetConfirmView.as_view(),
        name="password_reset_confirm",
    ),
    path("accounts/settings/data/", own_data.download, name="download_data"),
    path("accounts/settings/delete/", own_data.delete_account, name="delete_account"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("", include("games.views.records.urls")),
    path("", include("games.views.study_urls")),
    path("how-to-play/", guide.guide, name="guide"),
]
