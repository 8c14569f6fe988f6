from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.views import viewer_of
from games.learning.analysis import commands as analysis
from games.learning.analysis import queries as positions
from games.learning.analysis.forms import PlayFromForm, PositionForm
from games.learning.engine_jobs import require_fair_play
from games.models.labels import RULES
from games.rules import Rule
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import asker_of


@require_safe
def board(request: HttpRequest) -> HttpResponse:
    try:
        if viewer := viewer_of(request):
            require_fair_play(viewer)
        position = PositionForm(request.GET).position()
        start = positions.rulings(positions.checked_board(position))
    except RefusedError as refusal:
        return render(request, "learning/no_analysis.html", {"refusal": refusal}, status=400)
    sizes = {rule.value: list(rule.sizes) for rule in Rule}
    context = {
        "position": position,
        "start": start,
        "rules": RULES,
        "sizes": sizes[position.rule],
        "sizes_by_rule": sizes,
    }
    return render(request, "learning/analysis.html", context)


@require_POST
def play_from(request: HttpRequest) -> HttpResponse:
    try:
        form = PlayFromForm(request.POST)
        position, colour = form.position(), form.own_colour()
        table, closed_a_try = analysis.play_from(asker_of(request), position, colour)
        if closed_a_try:
            messages.info(request, _("Five tries stay open, so your oldest one has been closed."))
        return redirect(table)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")
