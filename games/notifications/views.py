from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.views import user_of
from games.models import Game
from games.models.labels import Pace
from games.notifications.queries import MOST_SHOWN, inbox_of
from games.notifications.words import sentence


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    rows = list(inbox_of(user_of(request))[:MOST_SHOWN])
    # Two people may have several games, so a row shows which one it is about.
    slow = Game.objects.filter(table__in=[row.subject for row in rows], pace=Pace.SLOW)
    games = {g.table_id: g for g in slow.annotate(event=F("pairing__tournament__name"))}
    entries = [(row, sentence(row), games.get(row.subject)) for row in rows]
    return render(request, "notifications/inbox.html", {"entries": entries})
