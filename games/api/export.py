"""Games as NDJSON, read a batch at a time."""

import json
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from rest_framework.utils.encoders import JSONEncoder

from games.queries import game_records, paging
from games.queries.streaming import release_connection

MEDIA_TYPE = "application/x-ndjson"
_BATCH = 100


async def lines(sources: paging.Sources) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django reads any other iterator whole before it sends."""
    text, cursor = await sync_to_async(_batch)(sources, None)
    yield text
    while cursor:
        text, cursor = await sync_to_async(_batch)(sources, cursor)
        yield text


def _batch(
    sources: paging.Sources, cursor: paging.Cursor | None
) -> tuple[str, paging.Cursor | None]:
    page = paging.page(sources, _BATCH, cursor)
    records = game_records.with_times(page.games)
    release_connection()
    return "".join(f"{json.dumps(record, cls=JSONEncoder)}\n" for record in records), page.older
