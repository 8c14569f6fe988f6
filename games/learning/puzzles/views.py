from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.views import viewer_of
from games.learning.puzzles import daily, runs
from games.learning.puzzles import queries as puzzles
from games.models import Puzzle

_MISSED_A_PAGE = 20


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    missed = Paginator(puzzles.missed_wins(viewer), _MISSED_A_PAGE)
    context = {
        "solver": puzzles.solver_of(viewer),
        "due": puzzles.due_again(viewer).count(),
        "themes": puzzles.progress_by_theme(viewer),
        "grades": puzzles.progress(viewer),
        "page": missed.get_page(request.GET.get("page")),
    }
    return render(request, "learning/puzzles/overview.html", context)


@require_safe
def next_puzzle(request: HttpRequest, series: str, after: str = "") -> HttpResponse:
    if found := puzzles.next_puzzle(viewer_of(request), series, after):
        query = "" if series == "mixed" else f"?series={series}"
        return redirect(found.get_absolute_url() + query)
    messages.success(request, _("You have solved all of those."))
    return redirect("puzzles")


@require_safe
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return _page(request, get_object_or_404(Puzzle, pk=puzzle_id))


@require_safe
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    today = timezone.localdate()
    if (shown := daily.puzzle_of(today)) is None:
        raise Http404
    return _page(request, shown, day=today, streak=daily.streak_of(viewer_of(request)))


@require_safe
def timed_run(request: HttpRequest) -> HttpResponse:
    return render(request, "learning/puzzles/run.html", {"run": runs.state_of(viewer_of(request))})


def _page(request: HttpRequest, shown: Puzzle, **of_the_day: Any) -> HttpResponse:
    viewer = viewer_of(request)
    attempt = puzzles.attempts_of(viewer).filter(puzzle=shown).first()
    missed_in = attempt and (attempt.missed_in or attempt.missed_in_import)
    series = request.GET.get("series", "missed" if missed_in else "")
    context = {
        "puzzle": shown,
        "task": puzzles.task_of(shown),
        "themes": puzzles.themes_of(shown),
        "solver": puzzles.solver_of(viewer),
        "series": series if series in puzzles.SERIES else "mixed",
        "source": missed_in or shown.game,
        "attempt": attempt,
        **of_the_day,
    }
    return render(request, "learning/puzzles/puzzle.html", context)
