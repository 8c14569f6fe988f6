"""Blocking and reporting, from a profile or the settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.forms import ReportForm
from accounts.models import User
from accounts.names import shown_name
from accounts.views import user_of
from games.community.moderation import complaints
from games.runtime.refusals import RefusedError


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
            messages.success(request, complaints.THANKS)
            return redirect(subject)
    return render(request, "community/report.html", {"form": form, "subject": subject})
