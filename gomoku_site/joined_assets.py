"""A page's modules as one script, and its style sheets as one. Both are made when first asked for.

A browser fetches six files at a time, so a table's 70 would cost a phone a dozen round trips.
"""

import posixpath
import re
from functools import cache, lru_cache

from django.templatetags.static import static

from gomoku_site import assets

FOLDER = "joined/"
_MOST_SHEETS = 16
# The only forms of import and export that the site's scripts use. A test holds them to it.
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def can_join(names: str) -> bool:
    """One module, or style sheets with commas between them.

    Anyone can ask for any list, and the result is kept. So the sheets are only the site's own,
    which are small, and each comes once.
    """
    parts = names.split(",")
    if len(parts) > _MOST_SHEETS or len(assets.contents().keys() & parts) < len(parts):
        return False
    return all(part.startswith("css/") for part in parts) or (
        len(parts) == 1 and names.startswith("js/")
    )


@lru_cache(256)
def join(names: str) -> bytes:
    if names.endswith(".css"):
        return b"\n".join(assets.contents()[name] for name in names.split(","))
    in_order: dict[str, str] = {}

    def add(module: str) -> None:
        if module not in in_order:
            imports, text = _as_function(module)
            for other in imports:
                add(other)
            in_order[module] = text

    add(names)
    return "".join(["const $modules = {};\n", *in_order.values()]).encode()


@cache
def _as_function(module: str) -> tuple[list[str], str]:
    """What it imports, and its text in a scope of its own."""
    imports = []

    def take_from_earlier(line: re.Match[str]) -> str:
        imports.append(posixpath.normpath(posixpath.join(module, "..", line[2])))
        names = line[1] and line[1].replace(" as ", ": ")
        return f'const {names} = $modules["{imports[-1]}"];' if names else ""

    source = assets.contents()[module].decode()
    exports = ", ".join(name for _, name in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(take_from_earlier, source))
    body = body.replace("import.meta.url", f'location.origin + "{static(module)}"')
    return imports, f'$modules["{module}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'
