from playwright.sync_api import expect

from tests.support.clients import Duel
from tests.support.programs import eventually


def test_a_game_that_has_just_ended_is_explored_by_keyboard(visit, server):
    duel, reader = Duel(server, rule="renju"), visit(server)
    page, name = reader.page, duel.people[0].name
    duel.play("h8 g8 g7 i9")
    page.goto(f"/tables/{duel.table}/")
    expect(page.locator("#named-opening")).to_have_text("D4 花月 Kagetsu")
    reader.photograph("named-at-table")
    duel.white.send("resign")
    eventually(lambda: duel.people[0].get(f"explorer/?rule=renju&player={name}")["games"])

    page.goto("/analysis/?rule=renju&moves=h8")
    page.get_by_role("link", name="Opening explorer").click()
    page.get_by_label("Player", exact=True).fill(name)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: name in url)
    reader.button("h9 1 game. Black won 1, drawn 0, white won 0").press("Enter")
    expect(page.locator("#explored-moves")).to_contain_text("i9 花月 Kagetsu")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("D4 花月 Kagetsu")
    reader.photograph("explorer")
    reader.play("a1")
    expect(page.locator("#explorer-status")).to_contain_text("No game has reached")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#explored-moves")).to_contain_text("g7")
    page.locator("#sample-games a").click()
    expect(page.locator("#named-opening")).to_have_text("D4 花月 Kagetsu")
    assert page.url.endswith(f"/games/{duel.game['id']}/")
    reader.photograph("named-in-replay")
