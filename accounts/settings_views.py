"""The settings page: a member's profile, blocks and tokens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import avatars, tokens
from accounts.forms import ProfileForm, TokenForm
from accounts.models import User
from accounts.submissions import mark_as_done
from accounts.views import user_of


@login_required
def profile_settings(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user.is_guest:
        return redirect("register")
    if request.method != "POST":
        return _page(request)
    form = ProfileForm(request.POST, request.FILES, instance=user)
    if not form.is_valid():
        return _page(request, form=form)
    user.save(update_fields=ProfileForm.Meta.fields)
    picture = form.cleaned_data.get("picture")
    if picture or form.cleaned_data["remove_picture"]:
        avatars.replace(user, picture)
    messages.success(request, _("Your profile is saved."))
    return redirect("settings")


@never_cache
@login_required
def make_token(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user.is_guest or request.method != "POST":
        return redirect("settings")
    form = TokenForm(user, request.POST)
    with transaction.atomic():
        # Locked, so that a double click cannot pass the form's checks twice.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        secret = tokens.issue(user, form.cleaned_data["purpose"]) if form.is_valid() else None
    # No redirect: the secret would have to be stored to survive one.
    if secret:
        return mark_as_done(_page(request, secret=secret))
    return _page(request, token_form=form)


@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if request.method == "POST" and user_of(request).tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("settings")


def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = user_of(request)
    context = {
        "form": ProfileForm(instance=user),
        "token_form": TokenForm(user),
        "tokens": user.tokens.order_by("created_at", "id"),
        "blocks": user.blocks.select_related("blocked").order_by("blocked__name_key"),
    }
    return render(request, "accounts/settings.html", context | shown)
