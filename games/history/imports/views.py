from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import too_many_attempts
from accounts.submissions import mark_as_done
from accounts.throttle import Limit
from accounts.views import user_of, viewer_of
from games.history.exports import queries as records
from games.history.imports import commands as imports
from games.history.imports.forms import ImportForm, TermsForm
from games.models import ImportedGame, Job
from games.records.importing import require_within_limits
from games.records.limits import MAX_BYTES, MAX_GAMES, MAX_UNPACKED_BYTES
from games.records.problems import Problem, RecordError
from games.runtime.jobs import queue

_IMPORTS = Limit("import", attempts=120, seconds=3600)
_LARGE_IMPORTS = Limit("import-large", attempts=15, seconds=3600)
_RETRY_SECONDS = 10
_IMPORTS_LISTED = 8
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
    files = form.contents()
    try:
        require_within_limits(files)
    except RecordError as error:
        return _form_page(request, form, error=error.problem.describe(gettext))
    limit = _LARGE_IMPORTS if imports.is_large([data for _, data in files]) else _IMPORTS
    if wait := limit.spend(owner.pk):
        return _refusal(request, form, too_many_attempts(wait).messages[0], wait)
    (name, data), *more_files = files
    terms = form.cleaned_data["rule"], form.cleaned_data["size"], form.chosen_encoding()
    try:
        job = imports.start_import(owner, data, name, *terms, more_files)
    except queue.TooManyJobsError:
        limit.refund(owner.pk)
        message = gettext("Your earlier imports are still running. Wait for one, or cancel it.")
        return _refusal(request, form, message, _RETRY_SECONDS)
    return _outcome(request, job, form) if job.is_finished else redirect("import", job.pk)


@require_safe
@never_cache
@members_only
def one_import(request: HttpRequest, job_id: str) -> HttpResponse:
    job = get_object_or_404(imports.imports_of(user_of(request)), pk=job_id)
    if job.is_finished:
        return _outcome(request, job, ImportForm())
    return render(
        request, "history/imports/import_progress.html", {"job": job, "step": step_of(job)}
    )


@require_POST
@members_only
def cancel_import(request: HttpRequest, job_id: str) -> HttpResponse:
    queue.cancel(get_object_or_404(imports.imports_of(user_of(request)), pk=job_id).pk)
    return redirect("import", job_id)


def step_of(job: Job) -> str:
    if job.is_finished:
        return job.get_state_display()
    if job.total:
        counts = {"done": job.done, "total": job.total}
        return gettext("Saving the games: %(done)s of %(total)s") % counts
    if job.state == Job.State.RUNNING:
        return gettext("Reading the file…")
    return gettext("Waiting for its turn…")


def _outcome(request: HttpRequest, job: Job, form: ImportForm) -> HttpResponse:
    """`form` is the one that was sent, or an empty one if this page is seen later."""
    result = job.result
    if "refusal" in result:
        return _form_page(request, form, error=Problem(**result["refusal"]).describe(gettext))
    if "no_room" in result:
        error = gettext("There is no room for these. Delete some imported games.")
        return _form_page(request, form, error=error)
    problems, notes, assumed, undecided = (
        _described(Problem(**problem) for problem in result.get(name, []))
        for name in ("problems", "notes", "assumed", "undecided")
    )
    if repeated := result.get("repeated"):
        message = ngettext(
            "%(games)d game repeats an earlier one in this file, and was left out.",
            "%(games)d games repeat earlier ones in this file, and were left out.",
            repeated,
        )
        notes.append(message % {"games": repeated})
    if more := result.get("more_undecided"):
        message = ngettext(
            "So does the result of %(games)d more game. Its page says how.",
            "So do the results of %(games)d more games. Their pages say how.",
            more,
        )
        undecided.append(message % {"games": more})
    added_ids, whole = result.get("added_ids", []), job.state == Job.State.DONE
    owned = records.imported_games(user_of(request)).defer("comments")
    only_id = next(iter(added_ids), result.get("known_id")) if job.total == 1 else None
    if whole and only_id and not problems and (game := owned.filter(pk=only_id).first()):
        for note in notes:
            messages.info(request, note)
        if result.get("samples") and not job.arguments.get("encoding"):
            advice = gettext("If the text looks wrong, import the file again with its encoding.")
            messages.info(request, advice)
        if result["known"]:
            messages.info(request, gettext("You had already imported this game."))
        return redirect(game)
    report = {
        **{name: result.get(name, 0) for name in ("added", "corrected", "known", "unread")},
        "state": job.state,
        "problems": problems,
        "notes": [*notes, *assumed, *undecided],
        "samples": result.get("samples", {}).items(),
        "games": owned.filter(pk__in=added_ids),
    }
    # What was pasted stays in the form while any of it needs mending.
    page = _form_page(request, form if problems or not whole else ImportForm(), report)
    return mark_as_done(page) if report["added"] or report["corrected"] else page


def _refusal(request: HttpRequest, form: ImportForm, message: str, seconds: int) -> HttpResponse:
    response = _form_page(request, form, error=message)
    response.status_code, response["Retry-After"] = 429, seconds
    return response


def _form_page(
    request: HttpRequest, form: ImportForm, report: Any = None, error: str = ""
) -> HttpResponse:
    if error and form.is_bound:
        form.add_error(None, error)
    # Whoever has left an import's page finds it again here.
    listed = Q(kind=imports.LARGE_IMPORT.name) | Q(finished_at=None)
    jobs = imports.imports_of(user_of(request)).filter(listed).defer("result")
    limits = {
        "bytes": MAX_BYTES,
        "megabytes": MAX_BYTES // 10**6,
        "bytes_in_all": MAX_UNPACKED_BYTES,
        "megabytes_in_all": MAX_UNPACKED_BYTES // 10**6,
        "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "games": MAX_GAMES,
        "kept": imports.MAX_GAMES_AN_OWNER,
    }
    context = {
        "form": form,
        "report": report,
        "error": "" if form.is_bound else error,
        "limits": limits,
        "recent": [(job, step_of(job)) for job in jobs.order_by("-created_at")[:_IMPORTS_LISTED]],
    }
    return render(request, "history/imports/import.html", context)


@require_safe
@members_only
def imported_games(request: HttpRequest) -> HttpResponse:
    pages = Paginator(records.imported_games(user_of(request)).defer("comments"), _GAMES_A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page")), "most": imports.MAX_GAMES_AN_OWNER}
    return render(request, "history/imports/imported_games.html", context)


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
    return render(request, "history/imports/imported_game.html", context)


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
