from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.views import viewer_of
from games import labels
from games.commands.seats import start_solo_game
from games.forms import ComputerGameForm
from games.models import Game, Table
from games.queries import history, stats
from games.queries import lobby as lobby_queries
from games.refusals import RefusedError

_GAMES_A_PAGE = 30
_RECENT_GAMES = 10


@require_safe
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    context = {
        "own_tables": lobby_queries.tables_of(viewer) if viewer else [],
        "rules": labels.RULES,
        "colour_choices": labels.ColourChoice.choices,
    }
    return render(request, "games/lobby.html", context)


@require_POST
def play_computer(request: HttpRequest) -> HttpResponse:
    user = viewer_of(request)
    if user is None:
        return redirect_to_login("/")
    form = ComputerGameForm(request.POST)
    try:
        if not form.is_valid():
            raise RefusedError("invalid", field=next(iter(form.errors)))
        return redirect(start_solo_game(user, form.settings()))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    return render(request, "games/table.html", {"table": get_object_or_404(Table, pk=table_id)})


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("player", "").strip()
    player = User.objects.named(name).first() if name else None
    unknown = bool(name) and player is None
    games = Game.objects.none() if unknown else history.finished_games(viewer_of(request), player)
    page = Paginator(games.order_by("-ended_at", "-id"), _GAMES_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"page": page, "name": name, "player": player, "unknown": unknown}
    return render(request, "games/game_list.html", context)


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    shown = get_object_or_404(history.games(), pk=game_id)
    if shown.is_live:
        return redirect("table", shown.table_id)
    outcome = shown.board().outcome
    replay = {
        "size": shown.size,
        "moves": shown.moves,
        "winning_line": [str(point) for point in outcome.line] if outcome else [],
    }
    return render(request, "games/game.html", {"game": shown, "replay": replay})


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    shown = get_object_or_404(User.objects.named(name))
    context = {
        "player": shown,
        "stats": stats.player_stats(shown),
        "games": history.finished_games(viewer_of(request), shown)[:_RECENT_GAMES],
    }
    return render(request, "games/player.html", context)
