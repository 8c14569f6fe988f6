from playwright.sync_api import expect

from tests.browser.seating import join_as_black, log_in
from tests.support.clients import Duel
from tests.support.programs import eventually

_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_FETCHED = """performance.getEntriesByType("resource").filter(
    entry => entry.transferSize && entry.name.includes("/static/")).map(entry => entry.name)"""
_SCRIPT_CAME = """() => performance.getEntriesByName(
    document.querySelector("script[type=module]").src)[0].responseEnd"""


def test_no_button_is_shown_before_the_script_that_makes_it_work(visit):
    ann, held = visit(), []
    page = ann.page
    page.route("**/static/*/joined/js/**", lambda route: held.append(route), times=1)
    page.goto("/", wait_until="commit")
    eventually(lambda: page.evaluate("document.readyState") == "interactive" and held)
    eventually(lambda: page.evaluate("document.styleSheets.length"))
    page.evaluate("fetch('/healthz')")
    held[0].continue_()
    ann.press("Computer game options")
    expect(page.get_by_label("Level")).to_be_visible()
    assert eventually(lambda: page.evaluate(_PAINTED)) > page.evaluate(_SCRIPT_CAME)


def test_a_table_needs_few_files_and_asks_for_none_twice(visit, server):
    ann = visit()
    join_as_black(ann, server)
    assert 0 < len(ann.page.evaluate(_FETCHED)) <= 7
    ann.page.goto(ann.page.url)
    expect(ann.page.locator("#board .playable")).to_be_visible()
    assert ann.page.evaluate(_FETCHED) == []


def open_table_without(script, person, server):
    """Gives the game, the page's sockets to it, and a function that lets the script come."""
    duel, page, held, sockets = Duel(server), person.page, [], []
    duel.play("h8")
    duel.black.close()
    page.route(script, lambda route: held.append(route), times=1)
    page.on("websocket", lambda socket: "/tables/" in socket.url and sockets.append(socket))
    log_in(person, duel.people[0], server).page.goto(f"/tables/{duel.table}/", wait_until="commit")
    eventually(lambda: page.evaluate("document.readyState") != "loading" and held)
    return duel, sockets, held[0].continue_


def test_a_table_hears_its_socket_before_its_script_comes_and_then_asks_for_the_clocks(
    visit, server
):
    ann, sent = visit(), []
    duel, sockets, release = open_table_without("**/joined/js/**", ann, server)
    duel.white.send("move", point="a1", turn_id=2)
    heard = "window.earlySocket?.events.some(({data}) => data?.includes('\"a1\"'))"
    eventually(lambda: ann.page.evaluate(heard))
    sockets[0].on("framesent", lambda frame: sent.append(frame))
    release()
    ann.play("i8")
    duel.white.expect("game", moves=["h8", "a1", "i8"])
    assert len(sockets) == 1
    assert '{"type":"sync"}' in sent


def test_a_table_opens_one_socket_if_its_early_script_comes_last(visit, server):
    ann = visit()
    duel, sockets, release = open_table_without("**/early-socket.js", ann, server)
    expect(ann.stone("h8")).to_be_visible()
    release()
    ann.page.wait_for_load_state()
    duel.white.send("move", point="a1", turn_id=2)
    ann.play("i8")
    assert len(sockets) == 1


def test_a_table_whose_script_is_long_in_coming_is_not_present_until_it_comes(visit, server):
    ann = visit()
    ann.page.clock.install()
    duel, sockets, release = open_table_without("**/joined/js/**", ann, server)
    eventually(lambda: ann.page.evaluate("window.earlySocket?.events.length"))
    ann.page.clock.fast_forward(10_000)
    eventually(lambda: ann.page.evaluate("true") and sockets[0].is_closed())
    release()
    duel.white.send("move", point="a1", turn_id=2)
    ann.play("i8")
    assert len(sockets) == 2
