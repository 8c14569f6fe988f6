from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.learning.editor.forms import SetupForm
from games.models.labels import RULES
from games.records.setups import as_moves
from games.rules import Rule
from games.runtime.refusals import RefusedError


@require_safe
@ensure_csrf_cookie
def editor(request: HttpRequest) -> HttpResponse:
    try:
        setup = SetupForm(request.GET).setup()
    except RefusedError as refusal:
        return render(request, "learning/no_analysis.html", {"refusal": refusal}, status=400)
    context = {
        "setup": setup,
        "pictured": [str(move) for move in as_moves(setup.stones, setup.turn)],
        "rules": RULES,
        "for_script": {
            "stones": [[str(point), colour] for point, colour in setup.stones.items()],
            "sizes": {rule.value: list(rule.sizes) for rule in Rule},
        },
    }
    return render(request, "learning/editor.html", context)
