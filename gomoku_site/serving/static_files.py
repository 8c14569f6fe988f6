"""Serves static files ahead of Django: by hashed names from memory, and by plain ones from disk.

A page asks for dozens of them, on the core that also carries the moves. Django's handler and
ServeStatic's reader would each start a thread for every one.
"""

import asyncio
import contextlib
import gzip
import io
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.middleware.gzip import re_accepts_gzip
from django.templatetags.static import static
from servestatic import ServeStaticASGI
from servestatic.media_types import MediaTypes

from gomoku_site import assets, joined_assets
from gomoku_site.serving.proxy import Scope

_BLOCK_BYTES = 64 * 1024
_FOR_GOOD = "public, max-age=31536000, immutable"
_MEDIA_TYPES = MediaTypes()


def _index() -> dict[str, Any]:
    # What a plain name holds changes with an upgrade, so browsers must revalidate it.
    index = ServeStaticASGI(None, max_age=0)
    for finder in finders.get_finders():
        for storage in getattr(finder, "storages", {}).values():
            index.add_files(storage.location, settings.STATIC_URL)
    return dict(index.files)


_files = _index()
_HASHED = static("")
_compressed = lru_cache(256)(gzip.compress)


def has(path: str) -> bool:
    return path in _files or (path.startswith(_HASHED) and _content(path) is not None)


def _content(hashed_path: str) -> bytes | None:
    name = hashed_path.removeprefix(_HASHED)
    parts = name.removeprefix(joined_assets.FOLDER)
    if parts != name and joined_assets.can_join(parts):
        return joined_assets.join(parts)
    return assets.contents().get(name)


async def serve(scope: Scope, send: Any) -> None:
    asked = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
    }
    serve_file = _serve_plain if scope["path"] in _files else _serve_hashed
    await serve_file(scope["path"], scope["method"], asked, send)


async def _serve_hashed(path: str, method: str, asked: dict[str, str], send: Any) -> None:
    status, body, kind = 200, _content(path) or b"", _MEDIA_TYPES.get_type(path)
    headers = {
        "content-type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "cache-control": _FOR_GOOD,
        "vary": "Accept-Encoding",
    }
    if method not in ("GET", "HEAD"):
        status, body, headers = 405, b"", {"allow": "GET, HEAD"}
    elif re_accepts_gzip.search(asked.get("HTTP_ACCEPT_ENCODING", "")):
        smaller = await asyncio.to_thread(_compressed, body)
        if len(smaller) < len(body):
            body, headers["content-encoding"] = smaller, "gzip"
    headers["content-length"] = str(len(body))
    encoded = [(header.encode(), value.encode()) for header, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body if method == "GET" else b""})


async def _serve_plain(path: str, method: str, asked: dict[str, str], send: Any) -> None:
    response = _files[path].get_response(method, asked)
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
