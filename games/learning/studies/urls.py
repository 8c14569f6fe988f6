from django.urls import path, re_path

from games.learning.studies import api, making_views, settings_views, views
from games.models.terms import ID_PATTERN

_STUDY = f"^studies/(?P<study_id>{ID_PATTERN})"
_CHAPTER = f"{_STUDY}/chapters/(?P<chapter_id>{ID_PATTERN})"

urlpatterns = [
    path("studies/", views.listing, name="studies"),
    path("studies/new/", making_views.new, name="new_study"),
    re_path(
        rf"^studies/imports/(?P<job_id>{ID_PATTERN})/$",
        making_views.import_report,
        name="study_import",
    ),
    re_path(rf"{_STUDY}/$", views.board, name="study"),
    re_path(rf"{_STUDY}/contents/$", api.Contents.as_view()),
    re_path(rf"{_STUDY}/export\.(?P<extension>sgf|lib)$", views.export, name="export_study"),
    re_path(rf"{_STUDY}/settings/$", settings_views.settings, name="study_settings"),
    re_path(rf"{_STUDY}/results/$", settings_views.results, name="study_results"),
    re_path(rf"{_STUDY}/leave/$", settings_views.leave, name="leave_study"),
    re_path(rf"{_CHAPTER}/$", settings_views.chapter_settings, name="chapter_settings"),
    re_path(rf"{_CHAPTER}/(?P<number>[0-9]{{1,9}})/$", api.Node.as_view()),
    re_path(rf"{_CHAPTER}/try/$", api.Try.as_view()),
]
