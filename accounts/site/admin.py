from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.contrib.admin.helpers import AdminForm
from django.contrib.admin.utils import construct_change_message
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.admin import SiteAdmin
from accounts.links import qr_code_of, shareable, work_only_here
from accounts.site import models
from accounts.site.forms import InvitationCodeForm, SiteSettingsForm
from accounts.site.models import PAGES, InvitationCode, SiteSettings
from accounts.views import user_of

_FIELDSETS: Any = [
    (_("Name and look"), {"fields": ["name", "new_logo", "remove_logo", "accent", "notice"]}),
    (_("Who may come in"), {"fields": ["registration", "login_required", "guests"]}),
    (_("What people may do"), {"fields": ["chat", "voice", "pictures"]}),
    (
        _("Footer"),
        {
            "fields": [*PAGES, "footer", "footer_link"],
            "description": _(
                "Plain text, in which web and mail addresses become links. "
                "The footer lists each page that has a text, and anyone can read it."
            ),
        },
    ),
    (_("Scheduled backups"), {"fields": ["backup_hours", "backups_kept"]}),
]


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    """One form in place of a list. Django's would decode the logo inside a transaction."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._edit)
        return [path("", view, name="accounts_sitesettings_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)

    def _edit(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form = SiteSettingsForm(user_of(request), *sent, instance=models.stored())
        if form.is_valid():
            self._save(request, form)
            messages.success(request, _("The settings are saved, and in force."))
            if models.current().needs_invitation and not InvitationCode.objects.exists():
                advice = _("Nobody can register until you make an invitation code.")
                adding = reverse("admin:accounts_invitationcode_add")
                messages.warning(request, format_html('<a href="{}">{}</a>', adding, advice))
            return redirect(request.path)
        if form.is_bound and form.cleaned_data.get("new_logo"):
            # A page cannot fill in a file field.
            form.add_error("new_logo", _("The logo was not saved either. Choose it again."))
        context = {
            **self.admin_site.each_context(request),
            "title": _("Site settings"),
            "adminform": AdminForm(form, _FIELDSETS, {}),
        }
        return render(request, "admin/site_settings.html", context)

    def _save(self, request: HttpRequest, form: SiteSettingsForm) -> None:
        if changes := form.changes():
            with transaction.atomic():
                site = SiteSettings.objects.update_or_create(pk=1, defaults=changes)[0]
                entry = construct_change_message(form, [], add=False)  # type: ignore[arg-type]
                self.log_change(request, site, entry)
        models.refresh()


@admin.register(InvitationCode)
class InvitationCodeAdmin(SiteAdmin):
    form = InvitationCodeForm
    search_fields = ["code", "purpose"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._qr_code)
        qr_code = path("<int:pk>/qr.svg", view, name="accounts_invitationcode_qr")
        return [qr_code, *super().get_urls()]

    def _qr_code(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return qr_code_of(request, _registration_path(get_object_or_404(InvitationCode, pk=pk)))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET" and work_only_here(request):
            advice = _(
                "These links work only on this computer. For a room, run gomoku serve --lan."
            )
            messages.warning(request, advice)
        return super().changelist_view(request, extra_context)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description=_("Link to pass on"))
        def link(row: InvitationCode) -> str:
            context = {"code": row, "link": shareable(request, _registration_path(row))}
            return render_to_string("admin/invitation_link.html", context)

        return ["code", link, "purpose", "uses", "most_uses", "expires_at"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        # Not `uses`, which someone who registers may just have raised.
        obj.save(update_fields=form.changed_data if change else None)


def _registration_path(row: InvitationCode) -> str:
    return f"{reverse('register')}?{urlencode({'code': row.code})}"
