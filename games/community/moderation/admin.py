"""The admin's pages for reports, chat, mutes and bans. They are here because a ban ends games."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.admin import SiteAdmin, UserAdmin
from accounts.forms import BanForm
from accounts.models import Report, User
from accounts.names import shown_name
from accounts.views import user_of
from games.community.moderation import sanctions
from games.models import ChatMessage, Tournament

Act = Callable[[User], str | None]

_SANCTIONS = ["mute_for_an_hour", "mute_for_a_day", "mute_for_a_week", "ban", "remove_pictures"]


class Sanctions(SiteAdmin):
    """Actions on the people behind the chosen rows."""

    def people(self, rows: QuerySet[Any]) -> QuerySet[User]:
        return rows

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_moderate_permission(request) or super().has_view_permission(request, obj)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_moderate_permission(request) or super().has_module_permission(request)

    def has_remove_picture_permission(self, request: HttpRequest) -> bool:
        return self.has_moderate_permission(request) or request.user.has_perm(
            "accounts.change_user"
        )

    @admin.action(description=_("Remove their pictures"), permissions=["remove_picture"])
    def remove_pictures(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.apply(request, rows, lambda user: avatars.replace(user, None), _("Picture removed"))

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
            self.apply(request, rows, lambda user: sanctions.ban(user, reason), _("Banned"))
            return None
        context = {"title": _("Ban"), "form": form, "rows": rows, "people": self.people(rows)}
        return TemplateResponse(
            request, "community/ban.html", self.admin_site.each_context(request) | context
        )

    def apply(
        self, request: HttpRequest, rows: QuerySet[Any], act: Act, done: object
    ) -> list[User]:
        """Returns those to whom it was done. `act` may return why it did nothing."""
        moderator, affected = user_of(request), []
        for user in self.people(rows):
            name = shown_name(user.username)
            outranks = moderator.is_superuser or not (user.is_staff or user.is_superuser)
            if user == moderator or user.is_computer or user.deleted_at or not outranks:
                refusal = _("You cannot do that to {name}.").format(name=name)
                self.message_user(request, refusal, messages.ERROR)
                continue
            if needless := act(user):
                self.message_user(request, needless, messages.WARNING)
            else:
                self.log_change(request, user, str(done))
                self.message_user(request, f"{done}: {name}", messages.SUCCESS)
            affected.append(user)
        return affected

    def _mute(
        self, request: HttpRequest, rows: QuerySet[Any], span: timedelta, done: object
    ) -> None:
        def mute(user: User) -> str | None:
            if sanctions.mute(user, span):
                return None
            user.refresh_from_db()
            end = date_format(timezone.localtime(user.muted_until), "DATETIME_FORMAT")
            kept = _("{name} is already muted until {end}; to shorten that, end the mute first.")
            return kept.format(name=shown_name(user.username), end=end)

        self.apply(request, rows, mute, done)


@admin.register(User)
class ModeratedUserAdmin(Sanctions, UserAdmin):
    actions = [*_SANCTIONS, "unmute", "lift_ban"]

    @admin.action(description=_("End the mute"), permissions=["moderate"])
    def unmute(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, sanctions.unmute, _("No longer muted"))

    @admin.action(description=_("Lift the ban"), permissions=["moderate"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self.apply(request, users, sanctions.lift_ban, _("No longer banned"))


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
    actions = ["remove_messages", *_SANCTIONS, "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def people(self, rows: QuerySet[Report]) -> QuerySet[User]:
        return User.objects.filter(pk__in=rows.values("subject"))

    def apply(
        self, request: HttpRequest, rows: QuerySet[Any], act: Act, done: object
    ) -> list[User]:
        affected = super().apply(request, rows, act, done)
        rows.filter(subject__in=affected).update(status=Report.Status.ACTED_ON)
        return affected

    @admin.action(description=_("Remove the lines"), permissions=["moderate"])
    def remove_messages(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        about_messages = reports.exclude(line="")

        def remove(user: User) -> None:
            for report in about_messages.filter(subject=user):
                for message in sanctions.reported_messages(report):
                    sanctions.remove_message(message)

        if not about_messages:
            self.message_user(request, _("These reports are not about lines."), messages.WARNING)
        self.apply(request, about_messages, remove, _("Lines removed"))

    @admin.action(description=_("Dismiss"), permissions=["moderate"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reports.update(status=Report.Status.DISMISSED)

    @admin.display(description=_("about"), ordering="subject__name_key")
    def about(self, report: Report) -> str:
        subject = report.subject
        return format_html(
            '<a href="{}"><img src="{}" alt="" width="32" height="32"> {}</a>',
            subject.get_absolute_url(),
            subject.avatar_url,
            shown_name(subject.username),
        )

    @admin.display(description=_("where"))
    def place(self, report: Report) -> str:
        if tournament := Tournament.objects.filter(pk=report.table_id).first():
            return format_html(
                '<a href="{}">{}</a>', tournament.get_absolute_url(), tournament.name
            )
        if report.table_id:
            return format_html(
                '<a href="{}">{}</a>', reverse("table", args=[report.table_id]), _("Table")
            )
        return str(_("Lobby") if report.line else _("Profile"))


@admin.register(ChatMessage)
class ChatAdmin(Sanctions):
    fields = ["sent_at", "user", "text", "notice", "table"]
    list_display = ["sent_at", "user", "text", "notice", "table"]
    list_select_related = ["user", "table"]
    search_fields = ["text", "user__username"]
    actions = ["remove_messages", *_SANCTIONS]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatMessage]:
        """Being a moderator does not open private tables' chat, except by way of a report."""
        chat = super().get_queryset(request)
        if SiteAdmin.has_view_permission(self, request):
            return chat
        return chat.filter(notice="").exclude(table__private=True).exclude(tournament__private=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def people(self, rows: QuerySet[ChatMessage]) -> QuerySet[User]:
        return User.objects.filter(pk__in=rows.values("user"))

    def delete_model(self, request: HttpRequest, obj: ChatMessage) -> None:
        sanctions.remove_message(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ChatMessage]) -> None:
        for message in queryset:
            sanctions.remove_message(message)

    @admin.action(description=_("Remove the lines"), permissions=["moderate"])
    def remove_messages(self, request: HttpRequest, chat: QuerySet[ChatMessage]) -> None:
        def remove(user: User) -> None:
            self.delete_queryset(request, chat.filter(user=user))

        self.apply(request, chat, remove, _("Lines removed"))
