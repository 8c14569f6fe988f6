from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.views import user_of
from games.models import Challenge, Pairing
from games.models.labels import ColourChoice, Pace
from games.my_games.queries import my_games
from games.play.slow import commands
from games.play.slow.queries import slow_seats, vacation_days_left, vacation_ends
from games.runtime.refusals import RefusedError


@require_safe
@never_cache
@ensure_csrf_cookie
@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    games = my_games(user)
    paired = Pairing.objects.filter(game__in=[mine.game.id for mine in games])
    events = dict(paired.values_list("game", "tournament__name"))
    shown = [(mine, events.get(mine.game.id)) for mine in games]
    challenges = Challenge.objects.filter(Q(sender=user) | Q(recipient=user), pace=Pace.SLOW)
    context = {
        "your_turn": [mine for mine in shown if mine[0].your_turn or mine[0].has_offer_to_answer],
        "their_turn": [m for m in shown if not (m[0].your_turn or m[0].has_offer_to_answer)],
        "challenges": challenges.select_related("sender", "recipient").order_by("expires_at"),
        "offers": slow_seats(user).filter(table__game=None).select_related("table").order_by("pk"),
        "vacation_until": vacation_ends([user]).get(user.pk),
        "vacation_days": vacation_days_left(user),
        "colour_choices": ColourChoice.choices,
    }
    return render(request, "my_games/list.html", context)


@require_safe
@never_cache
@login_required
def next_game(request: HttpRequest) -> HttpResponse:
    """The most urgent game that waits. From one that still waits it goes on, to skip that one."""
    waiting = [mine.game.table_id for mine in my_games(user_of(request)) if mine.your_turn]
    if (current := request.GET.get("after")) in waiting:
        place = waiting.index(current)
        waiting = waiting[place + 1 :] + waiting[:place]
    return redirect("table", waiting[0]) if waiting else redirect("my_games")


@login_required
def vacation(request: HttpRequest) -> HttpResponse:
    try:
        if "end" in request.POST:
            commands.end_vacation(user_of(request))
        elif "days" in request.POST:
            commands.begin_vacation(user_of(request), _days(request.POST["days"]))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    return redirect("my_games")


def _days(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise RefusedError("invalid", field=_("Days")) from None
