from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.views import viewer_of
from games.learning.analysis import queries as positions
from games.learning.puzzles import queries as puzzles
from games.learning.puzzles.queries import GRADES
from games.models import Puzzle

_MISSED_A_PAGE = 20


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    missed = Paginator(puzzles.missed_wins(viewer), _MISSED_A_PAGE)
    context = {"grades": puzzles.progress(viewer), "page": missed.get_page(request.GET.get("page"))}
    return render(request, "learning/puzzles.html", context)


@require_safe
def next_puzzle(request: HttpRequest, grade: str, after: str = "") -> HttpResponse:
    if found := puzzles.next_puzzle(viewer_of(request), grade, after):
        return redirect(found)
    messages.success(request, _("You have solved all of those."))
    return redirect("puzzles")


@require_safe
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    shown = get_object_or_404(Puzzle, pk=puzzle_id)
    attempt = puzzles.attempts_of(viewer_of(request)).filter(puzzle=shown).first()
    missed_in = attempt and (attempt.missed_in or attempt.missed_in_import)
    grade = puzzles.grade_of(shown)
    context = {
        "puzzle": shown,
        "grade": GRADES[grade],
        "series": "missed" if missed_in else grade,
        "source": missed_in or shown.game,
        "solved": bool(attempt and attempt.solved_at),
        "start": positions.rulings(shown.position.board()),
    }
    return render(request, "learning/puzzle.html", context)
