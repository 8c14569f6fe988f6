from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.views import viewer_of
from games.learning.analysis import commands as analysis
from games.learning.analysis import queries as positions
from games.learning.engine_job_queries import was_given_up
from games.learning.engine_jobs import require_fair_play
from games.models import Analysis
from games.models.labels import RULES
from games.play.forms import PlayFromForm, PositionForm
from games.rules import Rule
from games.runtime.refusals import RefusedError
from games.runtime.rest.script_views import asker_of, json_reply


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


@require_safe
@json_reply
def rulings(request: HttpRequest) -> dict[str, Any]:
    return positions.rulings(positions.checked_board(PositionForm(request.GET).position()))


@require_POST
@json_reply
def ask(request: HttpRequest, kind: str) -> dict[str, Any]:
    position = PositionForm(request.POST).position()
    return {"question": analysis.ask(asker_of(request), Analysis.Kind(kind), position).id}


@require_safe
@json_reply
def answer(request: HttpRequest, question_id: str) -> dict[str, Any]:
    question = Analysis.objects.filter(pk=question_id, user=request.user.pk).first()
    if question is None:
        return {"replaced": True, "answer": None}
    if question.answer is None:
        return {"replaced": False, "answer": None, "failed": was_given_up(question)}
    found = question.answer
    if found.get("keeps_win"):
        after = question.position.after(found["reply"])
        found = {**found, "position": positions.rulings(after.board())}
    return {"replaced": False, "answer": found}


@require_POST
def play_from(request: HttpRequest) -> HttpResponse:
    try:
        form = PlayFromForm(request.POST)
        position, colour = form.position(), form.own_colour()
        return redirect(analysis.play_from(asker_of(request), position, colour))
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby")
