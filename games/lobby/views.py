from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import user_or_new_guest
from accounts.views import viewer_of
from games.lobby.queries.ladder import ladder_of
from games.lobby.queries.listing import recent_games
from games.models.labels import ColourChoice
from games.play.commands.seats import start_solo_game
from games.play.forms import ComputerGameForm, SoloGameForm
from games.play.queries.tables import tables_of
from games.play.settings import TableSettings
from games.rules.clock import TimeControl
from games.runtime.refusals import RefusedError

_PRESETS = [
    TableSettings(clock=TimeControl(300, 3)),
    TableSettings("standard", opening="swap2", clock=TimeControl(180, 2), rated=True),
    TableSettings("standard", opening="swap2", clock=TimeControl(600, 5), rated=True),
    TableSettings("renju", opening="taraguchi10", clock=TimeControl(600, 5), rated=True),
]


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    own = tables_of(viewer) if viewer else []
    context = {
        "own_tables": own,
        "unfinished": next((table for table in own if table.game and table.game.is_live), None),
        "colour_choices": ColourChoice.choices,
        "ladder": ladder_of(viewer),
        "recent_games": recent_games(),
        "presets": _PRESETS,
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/ladder.html", {"ladder": ladder_of(viewer_of(request))})


@require_POST
def play_computer(request: HttpRequest) -> HttpResponse:
    return _start(request, ComputerGameForm(request.POST))


@require_POST
def play_one_screen(request: HttpRequest) -> HttpResponse:
    return _start(request, SoloGameForm(request.POST))


def _start(request: HttpRequest, form: SoloGameForm) -> HttpResponse:
    user = user_or_new_guest(request)
    if user is None:
        return redirect_to_login("/")
    try:
        return redirect(start_solo_game(user, form.settings()))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")
