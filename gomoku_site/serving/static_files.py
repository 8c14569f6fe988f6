"""Serves static files ahead of Django, with ServeStatic's index and headers.

A page asks for dozens of them, on the core that also carries the moves. Django's handler and
ServeStatic's reader would each start a thread for every one.
"""

import contextlib
import io
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI

from gomoku_site.serving.proxy import Scope

_BLOCK_BYTES = 64 * 1024


def _index() -> dict[str, Any]:
    # Scripts import each other by plain names, so browsers must revalidate them after an upgrade.
    index = ServeStaticASGI(None, max_age=0)
    for finder in finders.get_finders():
        for storage in getattr(finder, "storages", {}).values():
            index.add_files(storage.location, settings.STATIC_URL)
    return dict(index.files)


_files = _index()


def has(path: str) -> bool:
    return path in _files


async def serve(scope: Scope, send: Any) -> None:
    asked = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
    }
    response = _files[scope["path"]].get_response(scope["method"], asked)
    headers = [(name.encode(), value.encode()) for name, value in response.headers if value]
    with contextlib.closing(response.file or io.BytesIO()) as file:
        await send(
            {"type": "http.response.start", "status": int(response.status), "headers": headers}
        )
        more = True
        while more:
            block = file.read(_BLOCK_BYTES)
            more = len(block) == _BLOCK_BYTES
            await send({"type": "http.response.body", "body": block, "more_body": more})
