from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.games.views import replay_of
from games.learning.puzzles import daily
from games.learning.puzzles.queries import task_of
from games.learning.studies import access
from games.learning.studies.queries import contents
from games.models import Table
from games.play import results
from games.play.queries.games import games
from games.play.views import policy_for_script
from games.runtime.refusals import RefusedError
from games.tournaments.views import live_context


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    shown = get_object_or_404(games(), pk=game_id)
    if shown.is_live:
        return redirect(reverse("embedded_table", args=[shown.table_id], query=request.GET))
    # By colour, because a long name would push the rest of the sentence out of the frame.
    headline = results.HEADLINES[results.as_in_a_record(shown)]
    context = {"game": shown, "replay": replay_of(shown), "headline": headline}
    return render(request, "embeds/game.html", context)


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    shown = get_object_or_404(Table, pk=table_id)
    context = {"table": shown, "policy_for_script": policy_for_script(shown)}
    return render(request, "embeds/table.html", context)


@require_safe
@never_cache
def study(request: HttpRequest, study_id: str) -> HttpResponse:
    try:
        shown, role = access.open_study(study_id, None)
    except RefusedError:
        raise Http404 from None
    listed = contents(shown, role, None)
    page = "study" if listed["chapters"] else "empty_study"
    return render(request, f"embeds/{page}.html", {"study": shown, "contents": listed})


@require_safe
@never_cache
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    today = timezone.localdate()
    if (shown := daily.puzzle_of(today)) is None:
        raise Http404
    context = {"puzzle": shown, "task": task_of(shown), "day": today}
    return render(request, "embeds/puzzle.html", context)


@require_safe
@never_cache
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = live_context(request, tournament_id, None, "screen")
    return render(request, "embeds/standings.html", context)
