from django.urls import path, re_path

from games.models.terms import ID_PATTERN
from games.tournaments import api, exports, organiser_views, views

_EVENT = f"^tournaments/(?P<tournament_id>{ID_PATTERN})"

urlpatterns = [
    path("tournaments/", views.tournament_list, name="tournaments"),
    path("tournaments/new/", organiser_views.new, name="new_tournament"),
    re_path(rf"{_EVENT}/$", views.tournament, name="tournament"),
    re_path(rf"{_EVENT}/screen/$", views.screen, name="tournament_screen"),
    re_path(rf"{_EVENT}/qr\.svg$", views.qr_code, name="tournament_qr"),
    re_path(rf"{_EVENT}/crosstable/$", views.crosstable_page, name="crosstable"),
    re_path(rf"{_EVENT}/players/(?P<name>[^/]+)/$", views.player_card, name="tournament_player"),
    re_path(
        rf"{_EVENT}/export/(?P<extension>csv|trf|sgf)/$", exports.download, name="export_tournament"
    ),
    re_path(rf"{_EVENT}/act/$", organiser_views.act, name="act_in_tournament"),
    re_path(rf"{_EVENT}/edit/$", organiser_views.edit, name="edit_tournament"),
    re_path(rf"{_EVENT}/manage/$", organiser_views.manage, name="manage_tournament"),
]

api_patterns = [
    path("tournaments/", api.TournamentList.as_view()),
    re_path(rf"{_EVENT}/$", api.TournamentDetail.as_view()),
    re_path(rf"{_EVENT}/join/$", api.Join.as_view()),
    re_path(rf"{_EVENT}/start/$", api.Start.as_view()),
    re_path(rf"{_EVENT}/withdraw/$", api.Withdraw.as_view()),
    re_path(rf"{_EVENT}/standings/$", api.Standings.as_view()),
    re_path(rf"{_EVENT}/pairings/$", api.Pairings.as_view()),
]
