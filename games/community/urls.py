from django.urls import path

from games.community.following import api as following_api
from games.community.following import views as following
from games.community.guests import views as guests
from games.community.moderation import api as moderation_api
from games.community.moderation import views as moderation
from games.community.privacy import views as privacy

urlpatterns = [
    path("people/", following.people, name="people"),
    path("players/<str:name>/follow/", following.set_following, {"wanted": True}, name="follow"),
    path(
        "players/<str:name>/unfollow/", following.set_following, {"wanted": False}, name="unfollow"
    ),
    path("players/<str:name>/following/", following_api.Following.as_view()),
    path("players/<str:name>/block/", moderation.block, name="block"),
    path("players/<str:name>/unblock/", moderation.unblock, name="unblock"),
    path("players/<str:name>/report/", moderation.report_player, name="report_player"),
    path("chat/report/", moderation_api.ReportMessage.as_view(), name="report_message"),
    path("accounts/login/", guests.LoginView.as_view(), name="login"),
    path(
        "accounts/reset/<uidb64>/<token>/",
        guests.PasswordResetConfirmView.as_view(),
        name="password_reset_confirm",
    ),
    path("accounts/settings/data/", privacy.download, name="download_data"),
    path("accounts/settings/delete/", privacy.delete_account, name="delete_account"),
]
