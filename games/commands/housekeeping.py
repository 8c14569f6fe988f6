"""Deletes what nothing will read again. Each function does a bounded share, to let moves by."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Report
from games.models import Call, ChatMessage, Connection, Seat, Table

_CLOSED_TABLE_KEPT = timedelta(days=1)
_SESSIONS_AT_A_TIME = 500
# These go with their table. A row of any other model keeps it.
_PARTS = (Call, ChatMessage, Seat)


def clear_expired_sessions() -> bool:
    """Returns whether there may be more."""
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    keys = list(expired.values_list("pk", flat=True)[:_SESSIONS_AT_A_TIME])
    expired.filter(pk__in=keys).delete()
    return len(keys) == _SESSIONS_AT_A_TIME


def dead_table_ids() -> list[str]:
    return list(_dead_tables().values_list("pk", flat=True))


def clear_table(table_id: str) -> None:
    with transaction.atomic():
        # Someone may have come to it since the list was read.
        if Table.objects.select_for_update().filter(pk=table_id).first():
            _dead_tables().filter(pk=table_id).delete()


def unattended_call_tables() -> list[str]:
    """A call is reviewed by its sockets, so one that has lost them all would stay."""
    present = Connection.objects.filter(
        pk__in=[OuterRef("caller_connection"), OuterRef("callee_connection")]
    )
    return list(Call.objects.filter(~Exists(present)).values_list("table_id", flat=True))


def _dead_tables() -> QuerySet[Table]:
    tables = Table.objects.filter(closed_at__lt=timezone.now() - _CLOSED_TABLE_KEPT)
    for link in Table._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model not in _PARTS:
            rows = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            tables = tables.filter(~Exists(rows))
    return tables.exclude(pk__in=Report.objects.values("table_id"))
