from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.utils.functional import Promise

from accounts.admin import SiteAdmin, Unlisted
from games import models
from games.models.admin_names import name_models

name_models(apps.get_app_config("games").get_models())


class ViewOnly(SiteAdmin):
    """Only commands change these rows: an edit by hand would skip the locks, rules and scores."""

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """Those with a translated name. The others are the site's own bookkeeping."""
        return [f.name for f in self.opts.fields if isinstance(f.verbose_name, Promise)]

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        # The models' help texts are notes for programmers.
        blank = {field.name: "" for field in self.opts.fields}
        return super().get_form(*args, **kwargs, help_texts=blank)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Removable(ViewOnly):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


class UnlistedViewOnly(Unlisted, ViewOnly):
    pass


class UnlistedRemovable(Unlisted, Removable):
    pass


def _register(
    model: Any, columns: str, search: str = "", base: type[ViewOnly] = UnlistedViewOnly
) -> None:
    admin.site.register(model, base, list_display=columns.split(), search_fields=search.split())


_register(
    models.Table, "id owner rule size private created_at closed_at", "id owner__username", ViewOnly
)
_register(models.Seat, "table colour user ready_at away_since", "user__username")
_register(
    models.Game,
    "id black white rule winner reason started_at",
    "id black__username white__username",
    ViewOnly,
)
_register(models.Move, "game number action player played_at taken_back_at", "game__id")
_register(models.Offer, "game kind by status made_at", "game__id")
_register(models.Call, "table caller callee rang_at", "caller__username callee__username")
_register(models.ImportedGame, "id owner rule size imported_at", "id owner__username", Removable)
_register(models.Review, "game imported asked_at", "game__id", UnlistedRemovable)
_register(models.Analysis, "user kind asked_at", "user__username", UnlistedRemovable)
_register(models.Puzzle, "id rule length listed game", "id", Removable)
_register(models.Attempt, "user puzzle slips solved_at", "user__username")
_register(models.Solver, "user rating deviation", "user__username")
_register(models.SolvedDay, "user date", "user__username")
_register(models.Run, "user", "user__username")
_register(models.SolvedExercise, "user lesson number solved_at", "user__username")
_register(models.Score, "user rule colour wins draws losses", "user__username")
_register(models.Rivalry, "user opponent audience wins draws losses", "user__username")
_register(models.Streak, "user current best", "user__username")
_register(
    models.Rating, "user rule pace rating deviation games played_at", "user__username", ViewOnly
)
_register(models.Seek, "user rule opening rated made_at", "user__username")
_register(models.Challenge, "sender recipient rule rated expires_at", "sender__username")
admin.site.register(
    models.Job,
    Removable,
    list_display=["kind", "state", "owner", "attempts", "error", "created_at", "finished_at"],
    list_filter=["state", "kind"],
    search_fields=["kind", "owner__username"],
)
_register(
    models.Tournament,
    "id name organiser status round created_at",
    "id name organiser__username",
    ViewOnly,
)
_register(models.Entrant, "tournament user status place", "tournament__id user__username")
_register(models.Pairing, "tournament round opener second game", "tournament__id")
_register(models.Announcement, "tournament kind at", "tournament__id")
_register(models.Study, "id name owner visibility changed_at", "id name owner__username", Removable)
_register(models.StudyMember, "study user", "study__id user__username", UnlistedRemovable)
_register(models.Chapter, "id study name rule size", "id study__id")
_register(models.StudyNode, "chapter number", "chapter__id")
_register(models.ChapterAttempt, "chapter user slips solved_at", "user__username")
_register(models.Plan, "game user", "game__id user__username")
_register(models.Vacation, "user starts_at ends_at", "user__username")
_register(models.Notification, "user kind at", "user__username")
_register(models.Subscription, "user warnings digest", "user__username")
_register(models.LastBackup, "kind made_at machine path size")
_register(models.Process, "id seen_at")
_register(models.Connection, "user table process", "user__username")
_register(models.Pulse, "at")
