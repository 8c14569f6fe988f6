"""Making and managing an event, and the buttons on its page."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.classes import class_names, pupils_of
from accounts.models import User
from accounts.views import user_of, viewer_of
from games.models import Tournament
from games.runtime.refusals import RefusedError
from games.tournaments import words
from games.tournaments.commands import entries, organising
from games.tournaments.forms import TournamentForm
from games.tournaments.queries import messages as rows
from games.tournaments.queries import progress
from games.tournaments.queries.listing import may_organise
from games.tournaments.queries.state import TournamentState
from games.tournaments.systems import round_robin
from games.tournaments.systems.results import System
from games.tournaments.views import JOINING, state_or_404

_ADDED_AT_A_TIME = 200
_ARENA_GAMES_OFFERED = 300
_BETWEEN_NAMES = re.compile(r"[\s,;，；、]+")


def new(request: HttpRequest) -> HttpResponse:
    organiser = viewer_of(request)
    if organiser is None or organiser.is_guest:
        return _to_an_account(request, request.get_full_path())
    form = TournamentForm(request.POST) if request.method == "POST" else TournamentForm()
    if not form.is_bound and (original := _original(request)):
        form = TournamentForm.showing(original, starts_at=None)
    if form.is_valid():
        try:
            return redirect(organising.create(organiser, form.settings()))
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
    return render(request, "tournaments/form.html", {"form": form})


@login_required
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = _organised(request, tournament_id).tournament
    if tournament.status != Tournament.Status.OPEN:
        messages.error(request, _("The tournament has begun, so its settings are fixed."))
        return redirect(tournament)
    form = (
        TournamentForm(request.POST)
        if request.method == "POST"
        else TournamentForm.showing(tournament)
    )
    if form.is_valid():
        try:
            organising.change(user_of(request), tournament_id, form.settings())
            return redirect(tournament)
        except RefusedError as refusal:
            form.add_error(None, refusal.message)
    return render(request, "tournaments/form.html", {"form": form, "tournament": tournament})


@never_cache
@login_required
def manage(request: HttpRequest, tournament_id: str) -> HttpResponse:
    state = _organised(request, tournament_id)
    if request.method == "POST":
        if _carry_out(request, tournament_id):
            known = {row.pk for row in state.announcements}
            news = [row for row in state_or_404(tournament_id).announcements if row.pk not in known]
            said = " ".join(words.as_sentence(rows.announcement_row(row)) for row in news[::-1])
            messages.success(request, said or _("That was so already."))
            return redirect(request.get_full_path())
        state = state_or_404(tournament_id)
    tournament, asked = state.tournament, request.GET.get("round", "")
    rounds = [] if state.system is System.ARENA else list(range(1, tournament.round + 1))
    shown_round = next((number for number in rounds if str(number) == asked), tournament.round)
    boards = [b for b in state.boards if b.second and (b.round == shown_round or not rounds)]
    context = {
        "tournament": tournament,
        "entrants": sorted(state.entrants.values(), key=lambda entrant: entrant.user.name_key),
        "rounds": rounds,
        "shown_round": shown_round,
        "boards": [
            (board.id, rows.pairing_row(state, board), words.RESULTS.get(board.result))
            for board in (boards if rounds else boards[: -_ARENA_GAMES_OFFERED - 1 : -1])
        ],
        "results": {result.value: words.RESULTS[result] for result in organising.CORRECTIONS},
        "takes_entries": progress.takes_entries(tournament),
        "one_cycle": round_robin.round_count(len(state.field), cycles=1),
        "classes": class_names(user_of(request)),
        "sent": request.POST,
    }
    return render(request, "tournaments/manage.html", context)


@require_POST
def act(request: HttpRequest, tournament_id: str) -> HttpResponse:
    page, viewer = state_or_404(tournament_id).tournament.get_absolute_url(), viewer_of(request)
    if viewer is None or viewer.is_guest:
        if request.POST.get("action") == "join":
            request.session[JOINING] = tournament_id
        return _to_an_account(request, page)
    _carry_out(request, tournament_id)
    return redirect(page)


def _carry_out(request: HttpRequest, tournament_id: str) -> bool:
    """Do what the form's button names. A refusal becomes a message on the next page."""
    user, sent = user_of(request), request.POST
    own = user, tournament_id

    def number(name: str, label: str) -> int:
        if not re.fullmatch(r"\d{1,9}", sent.get(name, "")):
            raise RefusedError("invalid", field=label)
        return int(sent.get(name, ""))

    def player() -> User:
        return _named(sent.get("player", "").strip())

    actions: dict[str, Callable[[], None]] = {
        "join": lambda: entries.join(*own),
        "return": lambda: entries.join(*own),
        "withdraw": lambda: entries.withdraw(*own),
        "bye": lambda: entries.set_bye(*own, user, wanted=True),
        "no_bye": lambda: entries.set_bye(*own, user, wanted=False),
        "start": lambda: organising.start(*own),
        "round_robin": lambda: organising.make_round_robin(*own),
        "next_round": lambda: organising.begin_next_round(*own, number("round", _("Rounds"))),
        "pause": lambda: organising.set_paused(*own, paused=True),
        "resume": lambda: organising.set_paused(*own, paused=False),
        "rounds": lambda: organising.set_rounds(*own, number("rounds", _("Rounds"))),
        "end": lambda: organising.end(*own, cancel=False),
        "cancel": lambda: organising.end(*own, cancel=True),
        "add": lambda: entries.add_players(*own, _listed(sent.get("names", ""))),
        "add_class": lambda: entries.add_players(*own, pupils_of(user, sent.get("class", ""))),
        "put_back": lambda: entries.add_players(*own, [player()]),
        "remove": lambda: entries.remove_player(*own, player()),
        "give_bye": lambda: entries.set_bye(*own, player(), wanted=True),
        "take_bye": lambda: entries.set_bye(*own, player(), wanted=False),
        "correct": lambda: organising.correct(
            *own, number("pairing", _("Game")), sent.get("result", "?")
        ),
        "co_organiser": lambda: organising.set_co_organiser(
            *own, player() if sent.get("player", "").strip() else None
        ),
    }
    try:
        if (action := actions.get(sent.get("action", ""))) is None:
            raise RefusedError("tournament_changed")
        action()
    except RefusedError as refusal:
        messages.error(request, refusal.message)
        return False
    return True


def _members(name: str) -> QuerySet[User]:
    return User.objects.named(name).filter(kind=User.Kind.MEMBER)


def _named(name: str) -> User:
    user = _members(name).first()
    if user is None:
        raise RefusedError("no_such_member", name=name[:40])
    return user


def _listed(text: str) -> list[User]:
    names = list(dict.fromkeys(filter(None, _BETWEEN_NAMES.split(text))))
    if not 1 <= len(names) <= _ADDED_AT_A_TIME:
        raise RefusedError("out_of_range", field=_("Names"), least=1, most=_ADDED_AT_A_TIME)
    found = {name: _members(name).first() for name in names}
    if unknown := [name[:40] for name, user in found.items() if user is None]:
        raise RefusedError("no_such_member", name=", ".join(unknown))
    return [user for user in found.values() if user]


def _original(request: HttpRequest) -> Tournament | None:
    return Tournament.objects.filter(pk=request.GET.get("copy", "")).first()


def _organised(request: HttpRequest, tournament_id: str) -> TournamentState:
    state = state_or_404(tournament_id)
    if not may_organise(viewer_of(request), state.tournament):
        raise PermissionDenied
    return state


def _to_an_account(request: HttpRequest, back: str) -> HttpResponse:
    page = reverse("register" if viewer_of(request) else "login")
    return redirect_to_login(back, f"{page}?why=tournament")
