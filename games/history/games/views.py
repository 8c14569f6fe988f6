from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.views import viewer_of
from games.history.games import paging
from games.history.games import queries as history
from games.history.games.forms import GameFilterForm
from games.models import Game
from games.play.queries import games
from games.play.queries.opening import opening_choices

_GAMES_A_PAGE = 30
_FILTERS_IN_VIEW = ("player", "rule")


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    form = GameFilterForm(request.GET)
    try:
        cursor = paging.Cursor.parse(request.GET.get("cursor", ""))
    except ValueError:
        cursor = None
    sources = history.matching(viewer_of(request), form.wanted()) if form.is_valid() else []
    form.offer_tournaments(history.latest_tournaments())
    folded = [name for name in form.fields if name not in _FILTERS_IN_VIEW]
    context = {
        "form": form,
        "folded": folded,
        "unfolded": any(request.GET.get(name) for name in folded),
        "page": paging.page(sources, _GAMES_A_PAGE, cursor),
        "player": form.cleaned_data.get("player"),
        "narrowed": cursor is not None or any(request.GET.get(name) for name in form.fields),
    }
    return render(request, "history/game_list.html", context)


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    shown = get_object_or_404(games.games(), pk=game_id)
    if shown.is_live:
        return redirect("table", shown.table_id)
    return render(request, "history/game.html", {"game": shown, "replay": replay_of(shown)})


def replay_of(shown: Game) -> dict[str, Any]:
    """For a page's script."""
    outcome = shown.match().board.outcome
    return {
        "size": shown.size,
        "moves": shown.moves,
        "choices": opening_choices(shown),
        "winning_line": [str(point) for point in outcome.line] if outcome else [],
    }
