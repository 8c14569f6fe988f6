"""The list of studies, a study's board, and its files."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.throttle import Limit, address_of
from accounts.views import viewer_of
from games.learning.studies import access, exports, queries
from games.learning.studies.commands.nodes import MAX_LABEL_LENGTH
from games.models import Chapter, Study
from games.records.problems import Problem
from games.runtime.downloads import as_download
from games.runtime.refusals import RefusedError

View = Callable[..., HttpResponse]

_PUBLIC_ON_A_PAGE = 24
_EXPORTS = Limit("study-exports", attempts=60, seconds=600)
_MEDIA_TYPES = {"sgf": "application/x-go-sgf", "lib": "application/octet-stream"}


def study_page(view: View) -> View:
    """Someone who is not logged in may be a member, so they are asked to log in."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, study_id: str, **more: Any) -> HttpResponse:
        try:
            return view(request, study_id, **more)
        except RefusedError as refusal:
            if refusal.code in ("no_such_study", "not_editor", "not_owner") and not viewer_of(
                request
            ):
                return redirect_to_login(request.get_full_path())
            if refusal.code == "no_such_study":
                raise Http404 from None
            messages.error(request, refusal.message)
            return redirect("study", study_id)

    return guarded


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    viewer, text = viewer_of(request), request.GET.get("name", "").strip()[:80]
    public = _for_cards(access.public(viewer).filter(name__icontains=text))
    context = {
        "own": _for_cards(viewer.studies.all()) if viewer else [],
        "shared": _for_cards(access.shared_with(viewer)) if viewer else [],
        "public": Paginator(public, _PUBLIC_ON_A_PAGE).get_page(request.GET.get("page")),
        "text": text,
    }
    return render(request, "learning/studies/list.html", context)


def _for_cards(studies: QuerySet[Study]) -> QuerySet[Study]:
    ready = Chapter.objects.filter(filled_by="").order_by("number").only("study")
    chapters = Prefetch("chapters", ready, to_attr="ready_chapters")
    return studies.select_related("owner").prefetch_related(chapters).order_by("-changed_at")


@require_safe
@ensure_csrf_cookie
@study_page
def board(request: HttpRequest, study_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    study, role = access.open_study(study_id, viewer)
    contents = queries.contents(study, role, viewer)
    context = {
        "study": study,
        "may_edit": role >= access.Role.EDITOR,
        "contents": contents,
        "limits": {"label": MAX_LABEL_LENGTH},
        "is_member": viewer and study.members.filter(user=viewer).exists(),
    }
    page = "board" if contents["chapters"] else "empty"
    return render(request, f"learning/studies/{page}.html", context)


@require_safe
@study_page
def export(request: HttpRequest, study_id: str, extension: str) -> HttpResponse:
    viewer = viewer_of(request)
    study, role = access.open_study(study_id, viewer)
    chapters, name = list(access.chapters_of(study)), study.name
    if "chapter" in request.GET:
        chapters = [access.chapter_in(study, request.GET["chapter"])]
        name = chapters[0].name or name
    if not chapters:
        raise RefusedError("node_gone")
    if wait := _EXPORTS.spend(viewer.pk if viewer else address_of(request)):
        raise RefusedError("rate_limited", seconds=wait)
    written = exports.file_of(chapters, role, extension)
    if isinstance(written, Problem):
        messages.error(request, written.describe(gettext))
        return redirect(study)
    file = HttpResponse(written, content_type=_MEDIA_TYPES[extension])
    as_download(file, f"{name}.{extension}")
    return file
