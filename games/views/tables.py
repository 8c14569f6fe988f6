import io

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.models import Table


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    shown = get_object_or_404(Table, pk=table_id)
    context = {"table": shown, "link": request.build_absolute_uri(shown.get_absolute_url())}
    return render(request, "games/table.html", context)


@require_safe
def qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    link = request.build_absolute_uri(get_object_or_404(Table, pk=table_id).get_absolute_url())
    svg = io.BytesIO()
    segno.make_qr(link).save(svg, kind="svg", light="white", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")
