from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.views import user_of
from games.notifications.queries import MOST_SHOWN, inbox_of
from games.notifications.words import sentence


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    entries = [(row, sentence(row)) for row in inbox_of(user_of(request))[:MOST_SHOWN]]
    return render(request, "notifications/inbox.html", {"entries": entries})
