import time

from playwright.sync_api import expect

from tests.browser.seating import join_as_black, log_in
from tests.support.clients import Duel, Visitor
from tests.support.programs import eventually, frozen

_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_FETCHED = """performance.getEntriesByType("resource").filter(
    entry => entry.transferSize && entry.name.includes("/static/")).map(entry => entry.name)"""
_SCRIPT_CAME = """() => performance.getEntriesByName(
    document.querySelector("script[type=module]").src)[0].responseEnd"""
# Playwright's clock stamps an event when its time is first read.
_GAME_HEARD = """window.earlySocket?.events.filter(event => event.timeStamp >= 0 && event.data)
    .map(event => JSON.parse(event.data)).find(message => message.type === "game")"""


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
    """Gives the game, the page's sockets to it, and a function that lets the script come.

    The page's clock stands until then.
    """
    duel, page, held, sockets = Duel(server, clock={"initial": 600}), person.page, [], []
    duel.play("h8 a1")
    duel.black.close()
    page.clock.install()
    page.clock.pause_at(time.time() + 3600)
    page.route(script, lambda route: held.append(route), times=1)
    page.on("websocket", lambda socket: "/tables/" in socket.url and sockets.append(socket))
    log_in(person, duel.people[0], server).page.goto(f"/tables/{duel.table}/", wait_until="commit")
    eventually(lambda: page.evaluate("document.readyState") != "loading" and held)

    def release():
        held[0].continue_()
        page.wait_for_load_state()
        page.clock.resume()

    return duel, sockets, release


def test_a_table_hears_its_socket_before_its_script_comes_and_counts_the_time_since(visit, server):
    ann = visit()
    duel, sockets, release = open_table_without("**/joined/js/**", ann, server)
    told = eventually(lambda: ann.page.evaluate(_GAME_HEARD))["clocks"]["black"]
    ann.page.clock.fast_forward(9000)
    release()
    expect(ann.page.locator("#board .playable")).to_be_visible()
    minutes, seconds = ann.page.locator("#seat-black .clock").inner_text().split(":")
    assert 60 * int(minutes) + int(seconds) <= told - 8
    ann.play("i8")
    duel.white.expect("game", moves=["h8", "a1", "i8"])
    assert len(sockets) == 1


def test_a_table_opens_one_socket_if_its_early_script_comes_last(visit, server):
    ann = visit()
    _, sockets, release = open_table_without("**/early-socket.js", ann, server)
    expect(ann.stone("h8")).to_be_visible()
    release()
    ann.play("i8")
    assert len(sockets) == 1


def test_a_table_whose_script_is_long_in_coming_is_not_present_until_it_comes(visit, server):
    ann = visit()
    _, sockets, release = open_table_without("**/joined/js/**", ann, server)
    eventually(lambda: ann.page.evaluate(_GAME_HEARD))
    ann.page.clock.fast_forward(10_000)
    eventually(lambda: ann.page.evaluate("true") and sockets[0].is_closed())
    release()
    ann.play("i8")
    assert len(sockets) == 2


def test_a_button_pressed_while_the_first_socket_opens_takes_effect_once(visit, server):
    me, rival, held = Visitor(server).register(), Visitor(server).register(), []
    lobby = rival.socket("/ws/lobby/")
    lobby.send("challenge", to=me.name, clock={"days": 3})
    lobby.expect("pending", lambda pending: pending["challenges"])
    ann = log_in(visit(), me, server)
    page = ann.page
    page.route("**/joined/js/**", lambda route: held.append((route, route.fetch())), times=1)
    page.goto("/my-games/", wait_until="commit")
    eventually(lambda: page.evaluate("document.styleSheets.length") and held)
    with frozen(server):
        route, script = held[0]
        route.fulfill(response=script)
        ann.press("Accept")
        ann.press("Accept")
        assert page.locator("#toast").text_content() == ""
    expect(ann.prompt).to_be_visible()
    assert len(me.get("me/games/")["results"]) == 1


def test_a_studys_comment_takes_no_typing_before_it_is_read(visit, server):
    owner, held = Visitor(server).register(), []
    address = owner.submit("/studies/new/?lines=h8").headers["location"]
    page = log_in(visit(), owner, server).page
    page.route("**/chapters/**", lambda route: held.append(route), times=1)
    page.goto(f"{address}/1")
    eventually(lambda: page.evaluate("true") and held)
    expect(page.locator("#comment-field")).not_to_be_editable()
    held[0].continue_()
    expect(page.locator("#comment-field")).to_be_editable()
