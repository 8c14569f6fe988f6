from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views import viewer_of
from games.queries import history

_GAMES_A_PAGE = 30


@require_safe
def game_list(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("player", "").strip()
    player = User.objects.named(name).first() if name else None
    unknown = bool(name) and player is None
    games = history.finished_games(viewer_of(request), player)
    page = Paginator(games.none() if unknown else games, _GAMES_A_PAGE)
    context = {
        "page": page.get_page(request.GET.get("page")),
        "name": name,
        "player": player,
        "unknown": unknown,
    }
    return render(request, "games/game_list.html", context)
