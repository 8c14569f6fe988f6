from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import SiteAdmin
from games import models


class ViewOnly(SiteAdmin):
    """Only commands change these rows: an edit by hand would skip the locks, rules and scores."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Removable(ViewOnly):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


def _register(model: Any, columns: str, search: str = "", base: type[ViewOnly] = ViewOnly) -> None:
    admin.site.register(model, base, list_display=columns.split(), search_fields=search.split())


_register(models.Table, "id owner rule size private created_at closed_at", "id owner__username")
_register(models.Seat, "table colour user ready_at away_since", "user__username")
_register(
    models.Game,
    "id black white rule winner reason started_at",
    "id black__username white__username",
)
_register(models.Move, "game number action player played_at taken_back_at", "game__id")
_register(models.Offer, "game kind by status made_at", "game__id")
_register(models.Call, "table caller callee rang_at", "caller__username callee__username")
_register(models.ImportedGame, "id owner rule size imported_at", "id owner__username", Removable)
_register(models.Review, "game imported asked_at", "game__id", Removable)
_register(models.Analysis, "user kind asked_at", "user__username", Removable)
_register(models.Puzzle, "id rule length listed game", "id", Removable)
_register(models.Attempt, "user puzzle slips solved_at", "user__username", Removable)
_register(models.Score, "user rule colour wins draws losses", "user__username")
_register(models.Rivalry, "user opponent audience wins draws losses", "user__username")
_register(models.Streak, "user current best", "user__username")
_register(models.Rating, "user rule rating deviation games played_at", "user__username")
_register(models.Seek, "user rule opening rated made_at", "user__username")
_register(models.Challenge, "sender recipient rule rated expires_at", "sender__username")
admin.site.register(
    models.Job,
    Removable,
    list_display=["kind", "state", "owner", "attempts", "error", "created_at", "finished_at"],
    list_filter=["state", "kind"],
    search_fields=["kind", "owner__username"],
)
_register(models.Process, "id seen_at")
_register(models.Connection, "user table process", "user__username")
_register(models.Pulse, "at")
