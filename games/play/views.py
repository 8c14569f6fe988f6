from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.links import qr_code_of, shareable
from accounts.models import User
from accounts.views import viewer_of
from games.engine.levels import CLASSIC
from games.models import Notification, Table
from games.play.commands.tables import close_if_empty
from games.play.policy import policy_of
from games.play.queries.state import find_table, game_with_id, seats_at
from games.runtime.engine_pool import pool


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    if (shown := find_table(table_id)) is None:
        raise Http404
    policy = policy_of(shown)
    context = {
        "table": shown,
        "moves": game_with_id(shown.game_id).moves if shown.game_id else [],
        "policy": policy,
        "policy_for_script": policy_for_script(shown),
        "invites": (shown.private or not policy.needs_presence) and not policy.paired,
        "unread_chat": _unread_chat(viewer_of(request), shown) if policy.notifies else 0,
        "link": shareable(request, shown.get_absolute_url()),
        "connects_early": not _clock_waits_for(viewer_of(request), shown),
    }
    return render(request, "play/table.html", context)


def policy_for_script(shown: Table) -> dict[str, object]:
    policy = policy_of(shown)
    return {
        "exclusive_seat": policy.exclusive_seat,
        "guests_may_sit": policy.guests_may_sit,
        "paired": policy.paired,
        "one_game": policy.one_game,
        "needs_presence": policy.needs_presence,
        "engine_starting": not pool.compiled and (shown.computer_level or 0) > CLASSIC,
        "given": len(shown.position.split()),
        "hints": policy.hints,
        "offers": sorted(policy.offers),
    }


def _clock_waits_for(viewer: User | None, shown: Table) -> bool:
    """Their socket would start it, so it must not open before their page can be used."""
    if viewer is None or shown.game_id is None:
        return False
    own = (seat for seat in seats_at([shown.id]) if seat.user_id == viewer.pk)
    return any(seat.awaited or seat.excused_until for seat in own)


def _unread_chat(viewer: User | None, shown: Table) -> int:
    written = Notification.objects.filter(
        user=viewer, kind=Notification.Kind.MESSAGE, subject=shown.id
    )
    return sum(written.values_list("count", flat=True))


@require_safe
def qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    return qr_code_of(request, get_object_or_404(Table, pk=table_id).get_absolute_url())


@require_POST
def close(request: HttpRequest, table_id: str) -> HttpResponse:
    """A table that is gone already, or another person's, leaves nothing to do."""
    own = Table.objects.filter(pk=table_id, owner=viewer_of(request)).exists()
    if own and not close_if_empty(table_id):
        messages.error(request, _("Someone has sat down at that table, so it stays open."))
    return redirect("lobby")
