from pathlib import Path

from django.contrib.staticfiles import finders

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
