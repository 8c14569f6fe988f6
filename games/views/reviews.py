from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from games.commands.reviews import request_review
from games.models import Game, ImportedGame
from games.queries.review_subjects import review_of
from games.queries.reviews import review_report
from games.views.replies import asker_of, json_reply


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
