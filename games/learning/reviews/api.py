from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from games.learning.reviews.commands import request_review
from games.learning.reviews.queries import review_report
from games.learning.reviews.subjects import review_of
from games.models import Game, ImportedGame
from games.runtime.rest.script_views import asker_of, json_reply


@require_http_methods(["GET", "POST"])
@json_reply
def of_game(request: HttpRequest, game_id: str) -> dict[str, Any]:
    return _report(request, get_object_or_404(Game, pk=game_id))


@require_http_methods(["GET", "POST"])
@json_reply
def of_import(request: HttpRequest, game_id: str) -> dict[str, Any]:
    return _report(request, get_object_or_404(ImportedGame, pk=game_id))


def _report(request: HttpRequest, game: Game | ImportedGame) -> dict[str, Any]:
    review = (
        request_review(asker_of(request), game) if request.method == "POST" else review_of(game)
    )
    return review_report(review) if review else {"status": "none"}
