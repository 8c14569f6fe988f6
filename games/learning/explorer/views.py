from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.views import viewer_of
from games.learning.analysis.forms import PositionForm
from games.learning.analysis.queries import checked_board, rulings
from games.learning.engine_jobs import require_fair_play
from games.learning.explorer.forms import SourceForm
from games.learning.explorer.keys import DEPTH
from games.models.labels import RULES
from games.rules import Rule
from games.runtime.refusals import RefusedError


@require_safe
def explorer(request: HttpRequest) -> HttpResponse:
    viewer, form = viewer_of(request), SourceForm(request.GET)
    try:
        if viewer:
            require_fair_play(viewer)
        position = PositionForm(request.GET).position()
        start = rulings(checked_board(position))
    except RefusedError as refusal:
        refused = {"refusal": refusal, "heading": _("Opening explorer")}
        return render(request, "learning/no_analysis.html", refused, status=400)
    if form.is_valid() and form.wanted(viewer) is None:
        return redirect_to_login(request.get_full_path())
    sizes = {rule.value: list(rule.sizes) for rule in Rule}
    context = {
        "position": position,
        "start": start,
        "form": form,
        "depth": DEPTH,
        "rules": RULES,
        "sizes": sizes[position.rule],
        "sizes_by_rule": sizes,
    }
    return render(request, "learning/explorer.html", context)
