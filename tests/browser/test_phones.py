import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.person import PHONE, seat_and_start
from tests.support.programs import eventually, require


def test_confirming_can_be_turned_off_for_touch_and_on_for_a_mouse(visit):
    finger, mouse = visit(**PHONE), visit()
    for person, by_default in ((finger, True), (mouse, False)):
        person.page.goto("/analysis/")
        setting = person.page.get_by_label("Tap twice to play")
        expect(setting).to_be_checked(checked=by_default)
        setting.click()
        person.page.goto("/analysis/?size=13")
        expect(setting).to_be_checked(checked=not by_default)
    finger.page.touchscreen.tap(*finger.spot("h8"))
    expect(finger.stone("h8")).to_be_visible()

    for point in ("g7", "h8"):
        mouse.click(point)
        mouse.page.mouse.move(*mouse.spot("a1"))
        expect(mouse.page.locator(".ghost")).to_have_attribute("data-point", point)
    mouse.click("h8")
    expect(mouse.stones).to_have_attribute("data-point", "h8")


def test_a_phone_that_wakes_asks_for_what_it_missed(visit):
    ann, bob = visit(**PHONE).with_account(), visit().with_account()
    asleep, lines, missed = False, [], []

    def relay(line):
        def deliver(message):
            if asleep and '"heartbeat"' not in message:
                missed.append(message)
            else:
                line.send(message)

        lines.append(line)
        line.connect_to_server().on_message(deliver)

    ann.page.route_web_socket("**/ws/tables/**", relay)
    seat_and_start(ann, bob, clock={"initial": 300})
    for _ in range(2):
        ann.page.touchscreen.tap(*ann.spot("h8"))
    expect(ann.stones).to_have_count(1)
    asleep = True
    bob.play("h9")
    # Playwright relays messages only while it is being called.
    eventually(lambda: ann.stones.count() == 1 and any('"h9"' in message for message in missed))
    asleep = False
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.stone("h9")).to_be_visible()
    expect(ann.page.locator("#seat-black.to-act")).to_be_visible()
    assert len(lines) == 1


def test_the_menu_holds_the_links_and_escape_closes_it(visit):
    page = visit(**PHONE).page
    page.goto("/")
    menu, links = page.locator(".site-menu summary"), page.locator(".site-menu").get_by_role("link")
    expect(links).to_have_count(0)
    menu.tap()
    links.get_by_text("Tournaments").tap()
    expect(page.locator("h1")).to_have_text("Tournaments")
    page.wait_for_load_state()
    menu.tap()
    expect(page.locator(".site-menu [aria-current]")).to_have_text("Tournaments")
    page.keyboard.press("Escape")
    expect(links).to_have_count(0)


def test_chromium_would_install_the_site(browser, server, tmp_path):
    # An ordinary context is incognito, where nothing may be installed.
    path = require("chromium-browser", "google-chrome", "chromium")
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=path, base_url=server.url
    ) as context:
        page = context.new_page()

        def objections(path):
            page.goto(path)
            answer = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
            return [error["errorId"] for error in answer["installabilityErrors"]]

        assert "no-manifest" in objections("/healthz")
        assert objections("/") == []
        icons = page.request.get("/manifest.webmanifest").json()["icons"]
        assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
        apple = page.locator("[rel=apple-touch-icon]").get_attribute("href")
        for icon in [*icons, {"src": apple, "sizes": "180x180"}]:
            picture = Image.open(io.BytesIO(page.request.get(icon["src"]).body()))
            assert f"{picture.width}x{picture.height}" == icon["sizes"]
