from playwright.sync_api import expect

from tests.browser.seating import join_as_black
from tests.support.programs import eventually

_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_FETCHED = """performance.getEntriesByType("resource").filter(
    entry => entry.transferSize && entry.name.includes("/static/")).map(entry => entry.name)"""
_SCRIPT_CAME = """() => performance.getEntriesByName(
    document.querySelector("script[type=module]").src)[0].responseEnd"""


def test_no_button_is_shown_before_the_script_that_makes_it_work(visit):
    ann, held = visit(), []
    page = ann.page
    page.route("**/static/*/js/**", lambda route: held.append(route), times=1)
    page.goto("/", wait_until="commit")
    eventually(lambda: page.evaluate("document.readyState") == "interactive" and held)
    eventually(lambda: page.evaluate("document.styleSheets.length >= 5"))
    page.evaluate("fetch('/healthz')")
    held[0].continue_()
    ann.press("Computer game options")
    expect(page.get_by_label("Level")).to_be_visible()
    assert eventually(lambda: page.evaluate(_PAINTED)) > page.evaluate(_SCRIPT_CAME)


def test_a_table_names_all_its_scripts_at_once_and_asks_for_no_file_twice(visit, server):
    ann = visit()
    join_as_black(ann, server)
    named = ann.page.evaluate("[...document.head.children].map(tag => tag.src ?? tag.href)")
    scripts = {url for url in ann.page.evaluate(_FETCHED) if url.endswith(".js")}
    assert len(scripts) > 20
    assert scripts <= set(named)
    ann.page.goto(ann.page.url)
    expect(ann.page.locator("#board .playable")).to_be_visible()
    assert ann.page.evaluate(_FETCHED) == []
