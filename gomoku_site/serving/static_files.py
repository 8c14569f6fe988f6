"""Serves static files ahead of Django: by hashed names from memory, and by plain ones from disk.

A page asks for dozens of them, on the core that also carries the moves. Django's handler and
ServeStatic's reader would each start a thread for every one.
"""

import asyncio
import contextlib
import gzip
import io
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.middleware.gzip import re_accepts_gzip
from django.templatetags.static import static
from servestatic import ServeStaticASGI
from servestatic.media_types import MediaTypes

from gomoku_site import assets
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
_hashed = {static(name): name for name in assets.contents()}
_compressed: dict[str, bytes] = {}


def has(path: str) -> bool:
    return path in _files or path in _hashed


async def serve(scope: Scope, send: Any) -> None:
    asked = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
    }
    if name := _hashed.get(scope["path"]):
        await _serve_hashed(name, scope["method"], asked, send)
    else:
        await _serve_plain(scope["path"], scope["method"], asked, send)


async def _serve_hashed(name: str, method: str, asked: dict[str, str], send: Any) -> None:
    status, body, kind = 200, assets.contents()[name], _MEDIA_TYPES.get_type(name)
    headers = {
        "content-type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "cache-control": _FOR_GOOD,
        "vary": "Accept-Encoding",
    }
    if method not in ("GET", "HEAD"):
        status, body, headers = 405, b"", {"allow": "GET, HEAD"}
    elif re_accepts_gzip.search(asked.get("HTTP_ACCEPT_ENCODING", "")):
        if name not in _compressed:
            _compressed[name] = await asyncio.to_thread(gzip.compress, body)
        if len(_compressed[name]) < len(body):
            body, headers["content-encoding"] = _compressed[name], "gzip"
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
