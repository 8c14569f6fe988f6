import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from gomoku_site import assets, joined_assets
from tests.support.clients import Visitor

LARGE = "drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


def test_a_file_arrives_whole_or_in_the_range_asked_for(server):
    http = Visitor(server).http
    for name in ("js/page.js", "admin/css/base.css", LARGE):
        stored = Path(finders.find(name)).read_bytes()
        assert http.get(f"/static/{name}").content == stored
        part = http.get(f"/static/{name}", headers={"Range": "bytes=10-70000"})
        assert (part.status_code, part.content) == (206, stored[10:70001])


def test_a_browser_revalidates_what_it_has(server):
    http = Visitor(server).http
    first = http.head("/static/js/page.js")
    assert first.headers["content-type"].startswith("text/javascript")
    assert "max-age=0" in first.headers["cache-control"]
    again = http.get("/static/js/page.js", headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_bad_requests_get_their_status(server):
    http = Visitor(server).http
    assert http.post("/static/js/page.js").status_code == 405
    assert http.get("/static/js/page.js", headers={"Range": "bytes=999999-"}).status_code == 416
    assert http.get("/static/js/page.js", headers={"If-Modified-Since": "soon"}).status_code == 200
    for path in ("js/", "js/absent.js", "%2e%2e/manage.py"):
        assert http.get(f"/static/{path}").status_code == 404


def test_what_a_page_names_is_compressed_and_kept_for_good(server):
    http = Visitor(server).http
    page = http.get("/", headers={"Accept-Language": "zh-CN"}).text
    named = {
        name: f"/static/{folder}/{name}"
        for folder, name in re.findall(r'(?:src|href)="/static/(\w+)/([^"]+)"', page)
    }
    for name, url in named.items():
        answer = http.get(url)
        assert "immutable" in answer.headers["cache-control"]
        if not name.startswith(("js/catalog/", "joined/")):
            assert answer.content == Path(finders.find(name)).read_bytes()
    assert "\\u8ba4\\u8f93" in http.get(named["js/catalog/zh-hans.js"]).text
    script = named["joined/js/lobby/main.js"]
    assert http.get(script).headers["content-encoding"] == "gzip"
    assert "content-encoding" not in http.get(script, headers={"Accept-Encoding": "br"}).headers
    assert http.head(script).headers["content-type"] == "text/javascript; charset=utf-8"
    assert http.post(script).status_code == 405


def test_the_scripts_of_another_version_are_refused_and_not_replaced(server):
    answer = Visitor(server).http.get("/static/0123456789ab/js/page.js")
    assert answer.status_code == 404
    assert "immutable" not in answer.headers.get("cache-control", "")


def test_a_change_to_any_file_changes_every_name(monkeypatch):
    name = static("css/base.css")
    monkeypatch.setitem(assets.contents(), "js/lib/toast.js", b"")
    assert assets.digest.__wrapped__() not in name
    monkeypatch.undo()
    assert assets.digest.__wrapped__() in name


def test_every_module_can_be_joined_with_what_it_imports():
    modules = [name for name in assets.contents() if name.startswith("js/")]
    assert len(modules) > 100
    for module in modules:
        joined = joined_assets.join(module).decode()
        assert not re.search(r"^(import|export|await|(const|let) .*= await)\b", joined, re.M), (
            module
        )


def test_style_sheets_are_joined_in_their_order_and_nothing_else_is(server):
    http, names = Visitor(server).http, ["css/board.css", "css/base.css"]
    answer = http.get(static(f"joined/{','.join(names)}"))
    assert answer.headers["content-type"] == "text/css; charset=utf-8"
    assert answer.content == b"\n".join(Path(finders.find(name)).read_bytes() for name in names)
    every_sheet = ",".join(name for name in assets.contents() if name.startswith("css/"))
    costly = (every_sheet, ",".join(names * 2), LARGE.replace("-bundle.js", ".css"))
    for bad in ("", "icon.svg", "css/no.css", "js/page.js,css/base.css", *costly):
        assert http.get(static(f"joined/{bad}")).status_code == 404, bad
