"""The static files as pages name them: in a folder that is named after a hash of them all.

One hash for all leaves relative imports working as they are, so there is no import map, which
Safari 15 could not read. It also means that a page gets every script from one version, or none.
"""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path, PurePath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

_NEVER_ON_A_PAGE = ["*.map", "*.ts", "rest_framework", "redoc", "swagger-ui-standalone-*"]
_IMPORT = re.compile(rb'^(?:import|export)\b[^;"]*"(\.[^"]+)";', re.MULTILINE)


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{digest()}/{name}"


@cache
def contents() -> dict[str, bytes]:
    """Read once, so that files replaced under a running server do not go out under the old hash."""
    found = {
        PurePath(name).as_posix(): Path(storage.path(name)).read_bytes()
        for finder in finders.get_finders()
        for name, storage in finder.list(_NEVER_ON_A_PAGE)
    }
    return found | {catalog_name(code): _catalog(code) for code, _ in settings.LANGUAGES}


@cache
def digest() -> str:
    whole = hashlib.sha256()
    for name, content in sorted(contents().items()):
        whole.update(f"{name}:{len(content)}:".encode() + content)
    return whole.hexdigest()[:12]


def catalog_name(language: str) -> str:
    return f"js/catalog/{language}.js"


def imported_by(module: str) -> list[str]:
    """Every module that this one needs, directly or not, the nearest first."""
    needed = [module]
    for name in needed:
        for relative in _IMPORT.findall(contents()[name]):
            other = posixpath.normpath(posixpath.join(name, "..", relative.decode()))
            if other not in needed:
                needed.append(other)
    return needed[1:]


def _catalog(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["gomoku_site"]).get(HttpRequest()).content
