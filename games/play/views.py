import io

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.views import viewer_of
from games.models import Table
from games.play.commands.tables import close_if_empty
from games.play.policy import policy_of


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    shown = get_object_or_404(Table, pk=table_id)
    policy = policy_of(shown)
    context = {
        "table": shown,
        "policy": policy,
        "policy_for_script": {
            "exclusive_seat": policy.exclusive_seat,
            "guests_may_sit": policy.guests_may_sit,
            "offers": sorted(policy.offers),
        },
        "link": _link(request, shown),
    }
    return render(request, "play/table.html", context)


@require_safe
def qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    link = _link(request, get_object_or_404(Table, pk=table_id))
    svg = io.BytesIO()
    segno.make_qr(link).save(svg, kind="svg", light="white", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")


@require_POST
def close(request: HttpRequest, table_id: str) -> HttpResponse:
    """A table that is gone already, or another person's, leaves nothing to do."""
    own = Table.objects.filter(pk=table_id, owner=viewer_of(request)).exists()
    if own and not close_if_empty(table_id):
        messages.error(request, _("Someone has sat down at that table, so it stays open."))
    return redirect("lobby")


def _link(request: HttpRequest, shown: Table) -> str:
    """The host of a LAN party may be on loopback, which is no use to a friend's phone."""
    on_loopback = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1")
    site = settings.LAN_URL if on_loopback else ""
    return request.build_absolute_uri(site + shown.get_absolute_url())
