import io

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.models import Table


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    shown = get_object_or_404(Table, pk=table_id)
    context = {"table": shown, "link": _link(request, shown)}
    return render(request, "games/table.html", context)


@require_safe
def qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    link = _link(request, get_object_or_404(Table, pk=table_id))
    svg = io.BytesIO()
    segno.make_qr(link).save(svg, kind="svg", light="white", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")


def _link(request: HttpRequest, shown: Table) -> str:
    """The host of a LAN party may be on loopback, which is no use to a friend's phone."""
    on_loopback = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1")
    site = settings.LAN_URL if on_loopback else ""
    return request.build_absolute_uri(site + shown.get_absolute_url())
