from django.urls import include, path, re_path

from games.community.guests import views as login
from games.community.moderation import views as complaints
from games.community.privacy import views as own_data
from games.history.games import replay
from games.history.games import views as game_list
from games.history.profiles import views as players
from games.learning import guide
from games.models.terms import ID_PATTERN

urlpatterns = [
    path("", include("games.lobby.urls")),
    path("games/", game_list.game_list, name="games"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", replay.game, name="game"),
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
    path("", include("games.history.urls")),
    path("", include("games.learning.urls")),
    path("how-to-play/", guide.guide, name="guide"),
]
