from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.history.games import queries as history
from games.play.queries.opening import opening_choices


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    shown = get_object_or_404(history.games(), pk=game_id)
    if shown.is_live:
        return redirect("table", shown.table_id)
    outcome = shown.match().board.outcome
    replay = {
        "size": shown.size,
        "moves": shown.moves,
        "choices": opening_choices(shown),
        "winning_line": [str(point) for point in outcome.line] if outcome else [],
    }
    return render(request, "history/game.html", {"game": shown, "replay": replay})
