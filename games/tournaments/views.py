"""The pages that everyone sees."""

from typing import Any

from django.contrib.messages import error as error_banner
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import qr_code_of, shareable
from accounts.models import User
from accounts.views import viewer_of
from games.models import Tournament
from games.runtime.refusals import RefusedError
from games.tournaments import words
from games.tournaments.commands import entries
from games.tournaments.feed import ROWS_BY_VIEW
from games.tournaments.queries import crosstable, listing, messages
from games.tournaments.queries.state import TournamentState, current

_TIEBREAKS_SHOWN = 3
JOINING = "joining_tournament"
"""In the session of a visitor who pressed Join, and was sent to log in first."""
_EVENTS_A_PAGE, _CURRENT_SHOWN, _ROWS_A_PAGE = 20, 100, 100


def state_or_404(tournament_id: str) -> TournamentState:
    try:
        return current(tournament_id)
    except RefusedError:
        raise Http404 from None


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    listed = listing.listed_for(viewer)
    own = (
        list(listing.of_person(viewer).filter(listing.NOT_OVER).order_by("-created_at"))
        if viewer
        else []
    )
    others = listed.filter(listing.NOT_OVER).exclude(pk__in=[event.pk for event in own])
    finished = listed.filter(status=Tournament.Status.FINISHED).order_by("-ends_at")
    context = {
        "own": own,
        "others": others.order_by("-players", "-created_at")[:_CURRENT_SHOWN],
        "page": Paginator(finished, _EVENTS_A_PAGE).get_page(request.GET.get("page")),
        "last": viewer and viewer.tournaments.order_by("-created_at").first(),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    if viewer and not viewer.is_guest and request.session.get(JOINING) == tournament_id:
        del request.session[JOINING]
        try:
            entries.join(viewer, tournament_id)
        except RefusedError as refusal:
            error_banner(request, refusal.message)
    context = live_context(request, tournament_id, viewer, "page")
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = live_context(request, tournament_id, None, "screen")
    return render(request, "tournaments/screen.html", context)


@require_safe
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return qr_code_of(request, get_object_or_404(Tournament, pk=tournament_id).get_absolute_url())


@require_safe
def crosstable_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    state = state_or_404(tournament_id)
    page = Paginator(list(state.standings), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tournament": state.tournament,
        "page": page,
        "columns": crosstable.columns(state),
        "rows": crosstable.rows(state, page.object_list),
        "tiebreaks": [words.TIEBREAKS[name] for name in state.tiebreaks],
        "announcements": [
            messages.announcement_row(row) for row in state.announcements if row.pairing
        ],
    }
    return render(request, "tournaments/crosstable.html", context)


@require_safe
def player_card(request: HttpRequest, tournament_id: str, name: str) -> HttpResponse:
    state, player = state_or_404(tournament_id), get_object_or_404(User.objects.named(name))
    if player.pk not in state.standings:
        raise Http404
    standing = state.standings[player.pk]
    context = {
        "tournament": state.tournament,
        "player": player,
        "standing": standing,
        "games": crosstable.games_of(state, player.pk),
        "tiebreaks": [
            (
                words.TIEBREAKS[key],
                words.TIEBREAK_RULES[key],
                standing.terms[key],
                standing.tiebreaks[key],
            )
            for key in state.tiebreaks
        ],
    }
    return render(request, "tournaments/player_card.html", context)


def live_context(
    request: HttpRequest, tournament_id: str, viewer: User | None, view: str
) -> dict[str, Any]:
    """The socket's first messages come with the page, so that it is whole before that opens."""
    state = state_or_404(tournament_id)
    shown, organises = state.tournament, listing.may_organise(viewer, state.tournament)
    first_messages = [
        messages.progress_message(state, viewer.pk if viewer else None, organises, timezone.now()),
        messages.tournament_message(state, ROWS_BY_VIEW[view]),
    ]
    return {
        "tournament": shown,
        "organises": organises,
        "link": shareable(request, shown.get_absolute_url()),
        "tiebreaks": [words.TIEBREAKS[name] for name in state.tiebreaks[:_TIEBREAKS_SHOWN]],
        "script_data": {
            "id": shown.id,
            "size": shown.size,
            "tiebreaks": state.tiebreaks[:_TIEBREAKS_SHOWN],
            "words": words.vocabulary(),
            "messages": first_messages,
        },
    }
