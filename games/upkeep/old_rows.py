"""Deletes what nothing will read again."""

from datetime import timedelta
from functools import partial

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Report
from games.models import Call, ChatMessage, Seat, Table
from games.notifications.queries import too_old
from games.runtime.pieces import Piece, delete_some, deletion_of

_CLOSED_TABLE_KEPT = timedelta(days=1)
# These go with their table. A row of any other model keeps it.
_PARTS = (Call, ChatMessage, Seat)


def plan() -> list[Piece]:
    return [
        *deletion_of(Session.objects.filter(expire_date__lt=timezone.now())),
        *deletion_of(too_old()),
        *(partial(_clear_table, key) for key in _dead_tables().values_list("pk", flat=True)),
    ]


@transaction.atomic
def _clear_table(table_id: str) -> bool:
    # Someone may have come to it since the list was read.
    table = Table.objects.select_for_update().filter(pk=table_id).first()
    if table is None or not _dead_tables().filter(pk=table_id).exists():
        return False
    if delete_some(table.chat.all()):
        return True
    table.delete()
    return False


def _dead_tables() -> QuerySet[Table]:
    tables = Table.objects.filter(closed_at__lt=timezone.now() - _CLOSED_TABLE_KEPT)
    for link in Table._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.related_model not in _PARTS:
            rows = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            tables = tables.filter(~Exists(rows))
    return tables.exclude(pk__in=Report.objects.values("table_id"))
