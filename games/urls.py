from django.urls import path, re_path

from games import views
from games.models.terms import ID_PATTERN

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/computer/", views.play_computer, name="play_computer"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/$", views.table, name="table"),
    path("games/", views.game_list, name="games"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", views.game, name="game"),
    path("players/<str:name>/", views.player, name="player"),
]
