from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header


async def streamed(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django gathers a plain iterator into a list before it sends anything."""
    while (chunk := await sync_to_async(_advance)(chunks)) is not None:
        yield chunk


def _advance(chunks: Iterator[bytes]) -> bytes | None:
    chunk = next(chunks, None)
    _release_connection()
    return chunk


def _release_connection() -> None:
    """Between batches it goes back to the pool, which a few slow readers could otherwise empty."""
    if connection.settings_dict["OPTIONS"].get("pool"):
        connection.close()


def as_download(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    patch_cache_control(response, private=True, no_cache=True)
    return response
