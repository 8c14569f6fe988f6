"""The admin's pages for reports, mutes and bans. They are here because a ban ends games."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin import UserAdmin
from accounts.forms import BanForm
from accounts.models import Report, User
from accounts.views import user_of
from games.commands import moderation

_SANCTIONS = ["mute_for_an_hour", "mute_for_a_day", "mute_for_a_week", "ban"]


class Sanctions(admin.ModelAdmin[Any]):
    """Actions on the people behind the chosen rows."""

    def people(self, rows: QuerySet[Any]) -> QuerySet[User]:
        return rows

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate")

    @admin.action(description=_("Mute for an hour"), permissions=["moderate"])
    def mute_for_an_hour(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._mute(request, rows, timedelta(hours=1), _("Muted for an hour"))

    @admin.action(description=_("Mute for a day"), permissions=["moderate"])
    def mute_for_a_day(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._mute(request, rows, timedelta(days=1), _("Muted for a day"))

    @admin.action(description=_("Mute for a week"), permissions=["moderate"])
    def mute_for_a_week(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._mute(request, rows, timedelta(weeks=1), _("Muted for a week"))

    @admin.action(description=_("Ban…"), permissions=["moderate"])
    def ban(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        form = BanForm(request.POST if "reason" in request.POST else None)
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            self.apply(request, rows, lambda user: moderation.ban(user, reason), _("Banned"))
            return None
        context = {"title": _("Ban"), "form": form, "rows": rows, "people": self.people(rows)}
        return TemplateResponse(
            request, "accounts/ban.html", self.admin_site.each_context(request) | context
        )

    def apply(
        self, request: HttpRequest, rows: QuerySet[Any], act: Callable[[User], None], done: object
    ) -> list[User]:
        """Returns those to whom it was done."""
        moderator, affected = user_of(request), []
        for user in self.people(rows):
            outranks = moderator.is_superuser or not (user.is_staff or user.is_superuser)
            if user == moderator or user.is_computer or user.deleted_at or not outranks:
                refusal = _("You cannot do that to {name}.").format(name=user)
                self.message_user(request, refusal, messages.ERROR)
                continue
            act(user)
            self.log_change(request, user, str(done))
            self.message_user(request, f"{done}: {user}", messages.SUCCESS)
            affected.append(user)
        return affected

    def _mute(
        self, request: HttpRequest, rows: QuerySet[Any], span: timedelta, done: object
    ) -> None:
        self.apply(request, rows, lambda user: moderation.mute(user, span), done)


@admin.register(User)
class ModeratedUserAdmin(Sanctions, UserAdmin):
    actions = [*_SANCTIONS, "unmute", "lift_ban", *UserAdmin.actions]

    @admin.action(description=_("End the mute"), permissions=["moderate"])
    def unmute(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, moderation.unmute, _("No longer muted"))

    @admin.action(description=_("Lift the ban"), permissions=["moderate"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, moderation.lift_ban, _("No longer banned"))


@admin.register(Report)
class ReportAdmin(Sanctions):
    list_display = [
        "created_at",
        "status",
        "about",
        "reason",
        "line",
        "comment",
        "place",
        "reporter",
    ]
    list_filter = ["status", "reason"]
    list_select_related = ["subject", "reporter"]
    search_fields = ["subject__username", "reporter__username", "line"]
    ordering = ["-status", "-id"]  # Backwards, "open" is the first status.
    actions = [*_SANCTIONS, "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def people(self, rows: QuerySet[Report]) -> QuerySet[User]:
        return User.objects.filter(pk__in=rows.values("subject"))

    def apply(
        self, request: HttpRequest, rows: QuerySet[Any], act: Callable[[User], None], done: object
    ) -> list[User]:
        affected = super().apply(request, rows, act, done)
        rows.filter(subject__in=affected).update(status=Report.Status.ACTED_ON)
        return affected

    @admin.action(description=_("Dismiss"), permissions=["moderate"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(status=Report.Status.DISMISSED)

    @admin.display(description=_("about"), ordering="subject__name_key")
    def about(self, report: Report) -> str:
        return format_html('<a href="{}">{}</a>', report.subject.get_absolute_url(), report.subject)

    @admin.display(description=_("where"))
    def place(self, report: Report) -> str:
        if report.table_id:
            return format_html(
                '<a href="{}">{}</a>', reverse("table", args=[report.table_id]), _("Table")
            )
        return str(_("Lobby") if report.line else _("Profile"))
