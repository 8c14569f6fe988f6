from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.forms import too_many_attempts
from accounts.models import User
from accounts.throttle import BatchedLimit, Limit, address_of
from accounts.views import user_of, viewer_of
from games.history.exports import queries as records
from games.records import pictures
from games.records.diagram import draw
from games.records.problems import RecordError
from games.records.record import parse_size
from games.records.renlib_writing import write_library
from games.records.tree import tree_of
from games.records.writing import FORMATS, write_many
from games.runtime.downloads import as_download, streamed

_COLLECTIONS = Limit("export", attempts=60, seconds=3600)
_PICTURES = BatchedLimit("pictures", attempts=300, seconds=60, batch=20)
_PLAIN_TEXT = "text/plain; charset=utf-8"
_DRAWINGS: dict[str, tuple[str, Callable[[int, str], str | bytes]]] = {
    "svg": ("image/svg+xml", draw),
    "png": ("image/png", pictures.still),
    "gif": ("image/gif", pictures.animation),
}


@require_safe
def one_game(request: HttpRequest, game_id: str, format_name: str) -> HttpResponseBase:
    record, form = records.record_by_id(game_id), FORMATS[format_name]
    if record is None:
        raise Http404
    response = HttpResponse(form.write(record), content_type=form.media_type)
    return as_download(response, f"{game_id}.{form.extension}")


@require_safe
def one_library(request: HttpRequest, game_id: str) -> HttpResponseBase:
    if (record := records.record_by_id(game_id)) is None:
        raise Http404
    try:
        library = write_library([tree_of(record)])
    except RecordError as error:
        return HttpResponse(error.problem.describe(gettext), content_type=_PLAIN_TEXT, status=400)
    response = HttpResponse(library.data, content_type="application/octet-stream")
    return as_download(response, f"{game_id}.lib")


@require_safe
def played(request: HttpRequest, name: str, format_name: str) -> HttpResponseBase:
    player = get_object_or_404(User.objects.named(name))
    batches = records.played_records(viewer_of(request), player)
    return collection(request, batches, format_name, f"{player.username}-games")


@require_safe
@login_required
def imported(request: HttpRequest, format_name: str) -> HttpResponseBase:
    batches = records.imported_records(user_of(request))
    return collection(request, batches, format_name, "imported-games")


@require_safe
def diagram(request: HttpRequest, kind: str = "svg") -> HttpResponse:
    media_type, drawing = _DRAWINGS[kind]
    if kind != "svg" and (wait := _PICTURES.spend(address_of(request))):
        return _too_many(wait)
    try:
        picture = drawing(parse_size(request.GET.get("size", "15")), request.GET.get("moves", ""))
    except RecordError as error:
        return HttpResponse(error.problem.describe(gettext), content_type=_PLAIN_TEXT, status=400)
    response = HttpResponse(picture, content_type=media_type)
    patch_cache_control(response, public=True, max_age=24 * 3600)
    return response


def collection(
    request: HttpRequest, batches: records.Batches, format_name: str, stem: str
) -> HttpResponseBase:
    viewer = viewer_of(request)
    if wait := _COLLECTIONS.spend(viewer.pk if viewer else address_of(request)):
        return _too_many(wait)
    form = FORMATS[format_name]
    kind, extension = (form.media_type, form.extension)
    if not form.holds_many:
        kind, extension = "application/zip", "zip"
    response = StreamingHttpResponse(streamed(write_many(form, batches)), content_type=kind)
    return as_download(response, f"{stem}.{extension}")


def _too_many(wait: int) -> HttpResponse:
    advice = too_many_attempts(wait).messages[0]
    return HttpResponse(advice, _PLAIN_TEXT, 429, headers={"Retry-After": str(wait)})
