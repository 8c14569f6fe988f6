from django.urls import re_path

from games.models.terms import ID_PATTERN
from games.play import api, views
from games.play.computer.api import Coach

_TABLE = f"^tables/(?P<table_id>{ID_PATTERN})"

urlpatterns = [
    re_path(rf"{_TABLE}/$", views.table, name="table"),
    re_path(rf"{_TABLE}/qr\.svg$", views.qr_code, name="table_qr"),
    re_path(rf"{_TABLE}/close/$", views.close, name="close_table"),
    re_path(rf"{_TABLE}/coach/$", Coach.as_view()),
]

api_patterns = [re_path(rf"{_TABLE}/$", api.TableDetail.as_view())]
