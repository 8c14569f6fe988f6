from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.views import viewer_of
from games.history.games import paging
from games.history.games import queries as history
from games.history.profiles import queries as stats
from games.models.labels import COLOURS, RATED_PACES, RULES, Pace
from games.play.ratings import queries as ratings
from games.rules import Rule

_RECENT_GAMES = 10
_GAMES_GRAPHED = 100
_LEADERS = 100


@require_safe
def player(request: HttpRequest, name: str) -> HttpResponse:
    shown, viewer = get_object_or_404(User.objects.named(name)), viewer_of(request)
    figures = stats.player_stats(shown)
    played = history.matching(viewer, history.GameFilter(shown))
    context = {
        "player": shown,
        "blocked": viewer is not None and viewer.blocks.filter(blocked=shown).exists(),
        "followed": viewer is not None and viewer.follows.filter(followed=shown).exists(),
        "stats": figures,
        "by_colour": [(COLOURS[colour], tally) for colour, tally in figures["by_colour"].items()],
        "ratings": [
            {"rule": RULES[rule], "pace": pace, **rating, "graph": _graph(shown, rule, pace)}
            for pace, key in ((Pace.LIVE, "ratings"), (Pace.SLOW, "slow_ratings"))
            for rule, rating in figures[key].items()
        ],
        "rivals": stats.rivals(shown, viewer),
        "versus": stats.head_to_head(shown, viewer, viewer) if viewer and viewer != shown else None,
        "games": paging.page(played, _RECENT_GAMES).games,
    }
    return render(request, "history/profile.html", context)


def _graph(user: User, rule: str, pace: str) -> dict[str, Any]:
    """A line through the latest ratings, in a box of 100 by 100."""
    games = list(paging.nearest(stats.rated_games(user, rule, pace), _GAMES_GRAPHED))[::-1]
    points = [stats.rating_point(user, game) for game in games]
    values = [points[0]["rating"] - points[0]["change"], *(point["rating"] for point in points)]
    low, high = min(values), max(values)
    line = (
        f"{100 * index / len(points):.1f},{100 * (high - value) / max(1, high - low):.1f}"
        for index, value in enumerate(values)
    )
    return {"line": " ".join(line), "low": low, "high": high, "since": points[0]["at"]}


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    pace = request.GET.get("pace") or Pace.LIVE.value
    if pace not in RATED_PACES:
        raise Http404
    played = (rule for rule in Rule if ratings.leaderboard(rule, pace=pace).exists())
    rule = request.GET.get("rule") or next(played, Rule.STANDARD)
    if rule not in RULES:
        raise Http404
    groups = {
        name: list(map(ratings.leaderboard_row, ratings.leaderboard(rule, flag, pace)[:_LEADERS]))
        for name, flag in (("established", False), ("provisional", True))
    }
    context = {"rule": rule, "pace": pace, "paces": RATED_PACES, **groups}
    return render(request, "history/leaderboard.html", context)
