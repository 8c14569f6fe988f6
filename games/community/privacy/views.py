"""A person's own data: taking a copy of it, and deleting it."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import banned
from accounts.forms import ConfirmPasswordForm, too_many_attempts
from accounts.models import User
from accounts.throttle import Limit
from accounts.views import viewer_of
from games.community.privacy import erasure
from games.community.privacy.personal_data import personal_data
from games.play.queries.tables import is_playing
from games.runtime.downloads import as_download, streamed

_DOWNLOADS = Limit("own-data", attempts=5, seconds=3600)


def _owner(request: HttpRequest) -> User | None:
    """A banned person cannot log in, so these views ask this and not for a login."""
    viewer = viewer_of(request)
    return viewer if viewer and not viewer.is_guest else banned.admitted(request) or viewer


@login_not_required
@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    user = _owner(request)
    if user is None:
        return redirect_to_login(request.path)
    if wait := _DOWNLOADS.spend(user.pk):
        messages.error(request, too_many_attempts(wait).messages[0])
        return redirect("lobby" if user.is_banned else "settings")
    pieces = streamed(piece.encode() for piece in personal_data(user))
    response = StreamingHttpResponse(pieces, content_type="application/json")
    return as_download(response, f"{user.username}-data.json")


@login_not_required
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    user = _owner(request)
    if user is None:
        return redirect_to_login(request.path)
    if user.is_guest:
        return redirect("register")
    form = ConfirmPasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "community/delete_account.html", {"form": form, "playing": is_playing(user)}
        )
    erasure.delete_account(user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("lobby")
