from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.clients import Duel
from tests.support.tables import BLACK_WINS


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_token_from_settings_works_in_the_browsable_docs(visit, server):
    ann = visit(**PHONE).with_account("Ann")
    ann.page.goto("/accounts/settings/")
    ann.page.get_by_label("What is the token for?").fill("Trying the API")
    ann.press("Make a token")
    token = ann.page.locator("#new-token").inner_text()
    assert fits(ann.page)
    ann.photograph("token")

    reader = visit(color_scheme="dark")
    page, requested = reader.page, []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs/")
    reader.press("Authorize")
    form = page.locator(".auth-container", has_text="Bearer")
    form.get_by_role("textbox").fill(token)
    form.get_by_role("button", name="Apply credentials").click()
    form.get_by_role("button", name="Close").click()
    page.locator("#operations-me-get_me .opblock-summary-control").click()
    reader.press("Try it out")
    reader.press("Execute")
    expect(page.locator(".live-responses-table")).to_contain_text(ann.name)
    reader.photograph("api-docs")
    assert [url for url in requested if not url.startswith(server.url)] == []

    ann.press("Revoke Trying the API")
    expect(ann.page.get_by_text("The token is revoked.")).to_be_visible()
    reader.press("Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("bad_token")


def test_the_game_list_is_filtered_on_a_phone(visit, server):
    duel = Duel(server)
    duel.play(BLACK_WINS)
    reader = visit(**PHONE)
    page = reader.page
    page.goto("/games/")
    page.get_by_label("Player").fill(duel.people[0].name)
    page.get_by_text("More filters").tap()
    page.get_by_label("Result").select_option("loss")
    reader.press("Find")
    expect(page.get_by_text("No game matches these filters.")).to_be_visible()
    page.get_by_label("Result").select_option("win")
    reader.press("Find")
    expect(page.locator(".game-rows li")).to_have_count(1)
    assert fits(page)
    reader.photograph("games-filtered")
    page.set_viewport_size({"width": 1366, "height": 768})
    reader.photograph("games-filtered-wide")
    with page.expect_download() as download:
        page.get_by_role("link", name="SGF").click()
    assert duel.people[1].name in download.value.path().read_text("utf-8")
