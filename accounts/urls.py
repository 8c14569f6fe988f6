from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import class_views, settings_views, views

urlpatterns = [
    path("register/", views.RegisterView.as_view(), name="register"),
    path("guest/", views.GuestView.as_view(), name="guest"),
    path("logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("settings/", settings_views.profile_settings, name="settings"),
    path("settings/tokens/", settings_views.make_token, name="make_token"),
    path(
        "settings/tokens/<int:token_id>/revoke/", settings_views.revoke_token, name="revoke_token"
    ),
    path("classes/", class_views.class_list, name="classes"),
    path("classes/new/", class_views.new_class, name="new_class"),
    path("classes/passwords/", class_views.reset_passwords, name="reset_pupils"),
    path("classes/teachers/", class_views.allow_teacher, name="allow_teacher"),
    path("password/", views.PasswordChangeView.as_view(), name="password_change"),
    path("reset/", views.PasswordResetView.as_view(), name="password_reset"),
    path("avatars/<int:user_id>/<int:version>/", views.avatar),
]
