from django.urls import path, re_path

from games.lobby import views as lobby
from games.models.terms import ID_PATTERN
from games.play import views as tables

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/computer/", lobby.play_computer, name="play_computer"),
    path("play/one-screen/", lobby.play_one_screen, name="play_one_screen"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/$", tables.table, name="table"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/qr\.svg$", tables.qr_code, name="table_qr"),
    re_path(rf"^tables/(?P<table_id>{ID_PATTERN})/close/$", tables.close, name="close_table"),
]
