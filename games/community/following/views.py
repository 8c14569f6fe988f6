from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views import user_of, viewer_of
from games.community.following import commands, queries
from games.runtime.refusals import RefusedError

_LONGEST_SEARCH = 60


@require_safe
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    viewer, text = viewer_of(request), request.GET.get("name", "").strip()[:_LONGEST_SEARCH]
    context = {
        "text": text,
        "found": list(queries.search(viewer, text)) if text else [],
        "most_found": queries.FOUND_AT_MOST,
        "followed": queries.followed_by(viewer) if viewer else [],
    }
    return render(request, "community/people.html", context)


@login_required
def set_following(request: HttpRequest, name: str, wanted: bool) -> HttpResponse:
    other = get_object_or_404(User.objects.named(name))
    if request.method == "POST":
        try:
            (commands.follow if wanted else commands.unfollow)(user_of(request), other)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_here else other)
