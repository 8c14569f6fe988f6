"""A club's page, served from an origin of its own, with the site's frames in it."""

import html
import re
import threading
from contextlib import suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import Error, expect

from games.engine.puzzle_file import shipped
from tests.browser.person import PHONE
from tests.support.clients import Duel, Visitor
from tests.support.programs import eventually

RECORD = "(;GM[4]SZ[15];B[hh];W[hg]C[<b>直指</b>](;B[ig])(;B[gi]C[变化]))"


@pytest.fixture
def club():
    """Gives the address of a page with this HTML. From 127.0.0.1 its frames are sent cookies,
    as on a neighbouring subdomain, and from localhost they are not."""
    pages = []

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            head = '<!doctype html><meta name="viewport" content="width=device-width">'
            self.wfile.write((head + pages[-1]).encode())

        def log_message(self, *arguments):
            pass

    def publish(markup, host="localhost"):
        pages.append(markup)
        return f"http://{host}:{site.server_port}/"

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        yield publish
        site.shutdown()


def log_in(person, visitor):
    cookie = {"name": "sessionid", "value": visitor.http.cookies["sessionid"]}
    person.page.context.add_cookies([{**cookie, "url": visitor.server.url}])


def code_from(person, path):
    person.page.goto(path)
    person.page.locator("#embed").press("Enter")
    code = person.page.locator("#embed-dialog textarea").input_value()
    person.photograph("embed-code")
    return code


def framed(person, address):
    person.page.goto(address)
    return person.page.frame_locator("iframe")


def type_point(frame, point):
    expect(frame.locator("#board .playable")).to_be_visible()
    frame.locator(".typed-point").fill(point)
    frame.locator(".typed-point").press("Enter")


def test_a_game_is_watched_unnoticed_to_its_end_and_then_replayed(visit, server, club):
    duel = Duel(server, clock={"initial": 600, "increment": 0})
    duel.play("h8 a1 h9 a2")
    reader, fan = visit(**PHONE), Visitor(server).register()
    code = code_from(reader, f"/tables/{duel.table}/")
    reader.page.goto("about:blank")
    log_in(reader, fan)
    frame = framed(reader, club(code, host="127.0.0.1"))
    expect(frame.locator("#status")).to_have_text("Black to move")
    expect(frame.locator(".to-act bdi")).to_have_text(duel.people[0].name)
    expect(frame.locator("#clock-black")).to_contain_text("9:")
    reader.photograph("embed-live")
    duel.play("h10 a3 h11 a4 h12")
    expect(frame.locator("#status")).to_have_text("Black won · Five in a row")
    assert fan.name not in str(duel.black.seen)

    frame = framed(reader, club(code_from(reader, f"/games/{duel.game['id']}/")))
    expect(frame.locator("#board .stone")).to_have_count(9)
    frame.get_by_role("button", name="Previous move").press("Enter")
    expect(frame.locator("#board .stone")).to_have_count(8)
    with reader.page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open the full page").click()
    expect(opened.value).to_have_url(f"{server.url}/games/{duel.game['id']}/")

    read = "([url, credentials]) => fetch(url, {credentials}).then(r => r.json(), () => null)"
    address = f"{server.url}/api/v1/games/{duel.game['id']}/"
    assert reader.page.evaluate(read, [address, "omit"])["winner"] == "black"
    assert reader.page.evaluate(read, [address, "include"]) is None
    reader.page.goto(club(f'<iframe src="{server.url}/tables/{duel.table}/"></iframe>'))
    assert reader.page.frames[1].url.startswith("chrome-error:")
    # Those two refusals, and nothing else, were reported.
    assert len(reader.problems) == 2, reader.problems
    reader.problems.clear()


def test_the_daily_puzzle_is_solved_without_cookies_on_the_readers_date(visit, server, club):
    # At any moment, one of these two has another date than UTC.
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour > 10 else "Pacific/Pago_Pago"
    reader = visit(**PHONE, timezone_id=zone)
    address = f"{server.url}/embed/puzzles/daily/?lang=zh-hans"
    frame = framed(reader, club(f'<iframe src="{address}" width="340" height="600"></iframe>'))
    today = datetime.now(ZoneInfo(zone))
    expect(frame.locator("footer")).to_contain_text(f"{today.month}月{today.day}日")
    moves = frame.locator("#task").evaluate("tag => JSON.parse(tag.textContent).start.moves")
    puzzle = next(row for row in shipped() if list(row.position.moves) == moves)
    reader.page.route("**/try/", lambda route: route.abort(), times=1)
    type_point(frame, puzzle.solution[0])
    expect(frame.locator("#why")).to_contain_text("服务器")
    for point in puzzle.solution[::2]:
        type_point(frame, point)
        expect(frame.locator(f"#board .stone[data-point={point}]")).to_be_visible()
    expect(frame.locator("#verdict.solved #why")).to_contain_text(re.compile("[一-鿿]"))
    reader.photograph("embed-puzzle")
    assert reader.page.context.cookies() == []


def test_a_puzzles_longest_heading_fits_above_the_board_of_the_narrowest_frame(visit):
    page = visit(viewport={"width": 300, "height": 450}).page
    page.goto("/embed/puzzles/daily/")
    longest = ["White: find the only defence", "Renju: × is forbidden to Black"]
    page.locator("h1").evaluate(
        "(h1, texts) => texts.forEach((text, at) => h1.childNodes[at + 1].textContent = text)",
        longest,
    )
    heading, rule, board = (page.locator(s).bounding_box() for s in ("h1", "h1 .hint", "#board"))
    assert rule["x"] == heading["x"]
    assert heading["height"] <= 40
    assert heading["y"] + heading["height"] <= board["y"]


def test_a_study_is_read_until_it_turns_private(visit, server, club):
    owner, name = Visitor(server).register(), '定式 "<i>&'
    reader = visit(**PHONE, locale="zh-CN")
    log_in(reader, owner)
    page = reader.page
    page.goto("/studies/new/")
    file = {"name": "a.sgf", "mimeType": "text/plain", "buffer": RECORD.encode()}
    page.locator("[name=file]").set_input_files(file)
    page.locator("main form .primary").click()
    expect(page.locator(".samples")).to_be_visible()
    page.locator("main .primary").first.click()
    page.locator("#next-moves button").click()
    expect(reader.stone("h8")).to_be_visible()
    path, place = page.url.removeprefix(server.url).split("#")

    def make_it(visibility):
        seen = re.search(r'name="seen" value="([^"]*)', owner.http.get(f"{path}settings/").text)
        fields = {"action": "change", "name": name, "seen": html.unescape(seen[1])}
        assert owner.submit(f"{path}settings/", visibility=visibility, **fields).status_code == 302

    make_it("link")
    page.goto("about:blank")
    frame = framed(reader, club(code_from(reader, f"{path}#{place}"), host="127.0.0.1"))
    assert page.locator("iframe").get_attribute("title").startswith(name)
    expect(frame.locator("#board .stone")).to_have_count(1)
    type_point(frame, "h9")
    expect(frame.locator("#comment")).to_have_text("<b>直指</b>")
    reader.photograph("embed-study")
    type_point(frame, "g7")
    expect(frame.locator("#comment")).to_have_text("变化")
    make_it("private")
    expect(frame.locator("h1")).to_have_text("无法显示")
    reader.photograph("embed-unavailable")


@pytest.mark.parametrize("folder", ["", "/embed"])
def test_a_study_is_followed_past_a_failed_read_and_while_it_is_empty(visit, server, folder):
    owner, page = Visitor(server).register(), visit().page
    path, chapter = owner.submit("/studies/new/", name="Openings").headers["Location"].split("#")
    fields = {"action": "change", "name": "Openings", "seen": "Openings|private"}
    owner.submit(f"{path}settings/", visibility="link", **fields)
    page.goto(folder + path)
    expect(page.locator("#board .playable")).to_be_visible()

    version = owner.http.get(f"{path}contents/").json()["chapters"][0]["version"]
    page.route("**/contents/", lambda route: route.fulfill(status=400))
    with page.expect_request_finished(lambda request: request.url.endswith("/contents/")):
        owner.submit(f"{path}chapters/{chapter}/", action="delete", version=version)
    page.unroute("**/contents/")

    def is_empty_once_back_online():
        # While the page reloads, it cannot be asked.
        with suppress(Error):
            page.evaluate("dispatchEvent(new Event('online'))")
            return page.locator("#no-chapters").is_visible()

    eventually(is_empty_once_back_online)
    owner.submit("/studies/new/", study=path.split("/")[2], name="Again")
    expect(page.locator("#board")).to_be_visible()


def test_standings_follow_the_tournament(visit, server, club):
    organiser, reader = Visitor(server).register(), visit(**PHONE, locale="zh-CN")
    event = organiser.post("tournaments/", {"name": "周五棋社之夜", "system": "swiss"}).json()["id"]
    frame = framed(reader, club(code_from(reader, f"/tournaments/{event}/")))
    expect(frame.locator("#no-players")).to_be_visible()
    organiser.post(f"tournaments/{event}/join/", None).raise_for_status()
    expect(frame.locator("#standings")).to_contain_text(organiser.name)
