from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import too_many_attempts
from accounts.throttle import Limit
from accounts.views import user_of, viewer_of
from games.commands import imports
from games.models import ImportedGame
from games.queries import records
from games.records.limits import MAX_BYTES, MAX_GAMES
from games.records.problems import Problem, RecordError
from games.records.reading import Reading, read
from games.views.records.forms import ImportForm, TermsForm

_IMPORTS = Limit("import", attempts=120, seconds=3600)
# Reading takes the time of the process that also serves games, so its amount is limited too.
_LARGE_IMPORTS = Limit("import-large", attempts=15, seconds=3600)
_LARGE_BYTES = 100_000
_GAMES_A_PAGE = 30

View = Callable[..., HttpResponse]


def members_only(view: View) -> View:
    """A guest is sent to register, since a guest's account is cleared in time."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        viewer = viewer_of(request)
        if viewer and not viewer.is_guest:
            return view(request, **kwargs)
        back = request.get_full_path() if request.method == "GET" else reverse("imported_games")
        return redirect_to_login(back, "register" if viewer else None)

    return guarded


@members_only
def import_games(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, ImportForm())
    form, owner = ImportForm(request.POST, request.FILES), user_of(request)
    if not form.is_valid():
        return _form_page(request, form)
    data, name = form.content()
    large = _LARGE_BYTES < len(data) <= MAX_BYTES
    if wait := (_LARGE_IMPORTS if large else _IMPORTS).spend(owner.pk):
        form.add_error(None, too_many_attempts(wait))
        response = _form_page(request, form)
        response.status_code, response["Retry-After"] = 429, wait
        return response
    try:
        reading = read(data, name, form.cleaned_data["rule"], form.cleaned_data["size"])
        imported = imports.import_games(owner, reading.games)
    except RecordError as error:
        form.add_error(None, error.problem.describe(gettext))
    except imports.NoRoomError:
        form.add_error(None, gettext("There is no room for these. Delete some imported games."))
    else:
        return _outcome(request, form, reading, imported)
    return _form_page(request, form)


def _outcome(
    request: HttpRequest, form: ImportForm, reading: Reading, imported: imports.Imported
) -> HttpResponse:
    games = imported.added + imported.known
    if len(games) == 1 and not reading.problems:
        for note in _described(reading.notes):
            messages.info(request, note)
        if imported.known:
            messages.info(request, gettext("You had already imported this game."))
        return redirect(games[0])
    assumed = (n for game in reading.records for n in game.notes if n.code.startswith("assumed"))
    report = {
        "added": len(imported.added),
        "known": len(imported.known),
        "problems": _described(reading.problems),
        "notes": list(dict.fromkeys(_described([*reading.notes, *assumed]))),
        "games": imported.added[:_GAMES_A_PAGE],
    }
    # What was pasted stays in the form while any of it needs mending.
    return _form_page(request, form if reading.problems else ImportForm(), report)


def _form_page(request: HttpRequest, form: ImportForm, report: Any = None) -> HttpResponse:
    limits = {
        "bytes": MAX_BYTES,
        "megabytes": MAX_BYTES // 10**6,
        "games": MAX_GAMES,
        "kept": imports.MAX_GAMES_AN_OWNER,
    }
    context = {"form": form, "report": report, "limits": limits}
    return render(request, "records/import.html", context)


@require_safe
@members_only
def imported_games(request: HttpRequest) -> HttpResponse:
    pages = Paginator(records.imported_games(user_of(request)).defer("comments"), _GAMES_A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page")), "most": imports.MAX_GAMES_AN_OWNER}
    return render(request, "records/imported_games.html", context)


@require_safe
def imported_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(ImportedGame.objects.select_related("owner"), pk=game_id)
    outcome = game.board().outcome
    context = {
        "game": game,
        "notes": _described(game.record.notes),
        "is_owner": game.owner == viewer_of(request),
        "form": TermsForm(initial={"rule": game.rule, "size": game.size}),
        "replay": {
            "size": game.size,
            "moves": game.moves,
            "choices": [],
            "winning_line": [str(point) for point in outcome.line] if outcome else [],
            "comments": game.comments,
        },
    }
    return render(request, "records/imported_game.html", context)


@require_POST
@members_only
def change_terms(request: HttpRequest, game_id: str) -> HttpResponse:
    owner, form = user_of(request), TermsForm(request.POST)
    game = get_object_or_404(records.imported_games(owner), pk=game_id)
    if not form.is_valid():
        messages.error(request, gettext("Choose a rule set and a board size."))
        return redirect(game)
    try:
        imports.change_terms(owner, game_id, **form.cleaned_data)
    except RecordError as error:
        messages.error(request, error.problem.describe(gettext))
    return redirect(game)


@require_POST
@members_only
def delete_game(request: HttpRequest, game_id: str) -> HttpResponse:
    get_object_or_404(records.imported_games(user_of(request)), pk=game_id)
    imports.delete_game(user_of(request), game_id)
    messages.success(request, gettext("The game is deleted."))
    return redirect("imported_games")


@require_POST
@members_only
def delete_all_games(request: HttpRequest) -> HttpResponse:
    imports.delete_all_games(user_of(request))
    messages.success(request, gettext("Your imported games are deleted."))
    return redirect("imported_games")


def _described(problems: Iterable[Problem]) -> list[str]:
    return [problem.describe(gettext) for problem in problems]
