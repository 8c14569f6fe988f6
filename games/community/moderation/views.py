"""Blocking and reporting, from a profile, the settings or a chat."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import ReportForm
from accounts.models import User
from accounts.names import shown_name
from accounts.views import user_of, viewer_of
from games.community.moderation import complaints
from games.models.terms import ID_PATTERN
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import json_reply


class LineReportForm(ReportForm):
    line = forms.IntegerField(min_value=1)
    table = forms.RegexField(rf"^{ID_PATTERN}\Z", required=False)


@login_required
def block(request: HttpRequest, name: str) -> HttpResponse:
    other = get_object_or_404(User.objects.named(name))
    if request.method == "POST":
        try:
            complaints.block(user_of(request), other)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
    return redirect(other)


@login_required
def unblock(request: HttpRequest, name: str) -> HttpResponse:
    other = get_object_or_404(User.objects.named(name))
    if request.method == "POST":
        complaints.unblock(user_of(request), other)
        done = _("You no longer block {name}.").format(name=shown_name(other.username))
        messages.success(request, done)
    return redirect(reverse("settings") if "from_settings" in request.POST else other)


@login_required
def report_player(request: HttpRequest, name: str) -> HttpResponse:
    subject = get_object_or_404(User.objects.named(name))
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            complaints.report(user_of(request), subject, **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _thanks())
            return redirect(subject)
    return render(request, "community/report.html", {"form": form, "subject": subject})


@require_POST
@json_reply
def report_line(request: HttpRequest) -> dict[str, Any]:
    user, form = viewer_of(request), LineReportForm(request.POST)
    if user is None:
        raise RefusedError("login_required")
    if not form.is_valid():
        raise RefusedError("invalid", field=next(iter(form.errors)))
    sent = form.cleaned_data
    complaints.report_line(
        user, sent["table"] or None, sent["line"], sent["reason"], sent["comment"]
    )
    return {"message": _thanks()}


def _thanks() -> str:
    return _("Thank you. A moderator will read your report.")
