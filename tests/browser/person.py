import os
from pathlib import Path

from playwright.sync_api import expect

from games.rules import Point
from tests.support.clients import PASSWORD, unique_name

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
PHONE = {"viewport": UPRIGHT, "has_touch": True, "is_mobile": True}
# The engine runs at low priority, so on a loaded machine its answers are long in coming.
PATIENCE_MS = 60_000
# The site drops the second click of a double click, and a test can be that quick.
_NOTE_CLICKS = "addEventListener('click', click => { window.lastClick = click }, true)"
_PAST_A_DOUBLE_CLICK = """(button, reach) => {
    const {x, y, width, height} = button.getBoundingClientRect(), last = window.lastClick;
    const apart = Math.hypot(last?.clientX - x - width / 2, last?.clientY - y - height / 2);
    const left = apart < (reach ?? 30) ? last.timeStamp + 400 - performance.now() : 0;
    return new Promise(resolve => setTimeout(resolve, left));
}"""
# A new button is disabled for as long. Playwright would look again only half a second later.
_PAST_ITS_GUARD = """async button => {
    for (let waited = 0; waited < 400 && button.matches("[aria-disabled=true]"); waited += 20)
        await new Promise(resolve => setTimeout(resolve, 20));
}"""


class Person:
    """Someone in front of a browser."""

    def __init__(self, browser, server, **options):
        options = {"viewport": {"width": 1366, "height": 768}, **options}
        self.page = browser.new_context(base_url=server.url, **options).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        if slowdown := os.environ.get("GOMOKU_TEST_SLOWDOWN"):
            devtools = self.page.context.new_cdp_session(self.page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": float(slowdown)})
        self.page.add_init_script(_NOTE_CLICKS)
        self.problems = []
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("dialog", lambda dialog: self.problems.append(dialog.message))
        self.page.on("console", self._note)
        self.prompt = self.page.locator("#prompt-text")
        self.stones = self.page.locator("#board .stone")

    def _note(self, message):
        # A refused request or a dropped connection is something that pages are meant to handle.
        expected = ("WebSocket connection to", "Failed to load resource")
        if message.type == "error" and not message.text.startswith(expected):
            self.problems.append(message.text)

    def with_account(self, stem="p"):
        """Registers without drawing a page, for a test that goes straight to another one."""
        self.name = unique_name(stem)
        self.page.request.get("/accounts/register/")
        form = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        made = self.page.request.post(
            "/accounts/register/", form=form, headers=self._csrf_header(), max_redirects=0
        )
        assert made.status == 302
        return self

    def register(self, stem="p"):
        """Through the form, which leads to the home page."""
        self.name = unique_name(stem)
        self.page.goto("/accounts/register/")
        self.page.get_by_label("Name").fill(self.name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password confirmation").fill(PASSWORD)
        self.press("Create my account")
        expect(self.page.locator(".account-menu")).to_be_visible()
        return self

    def post(self, path, data=None):
        """With this browser's cookies, and unknown to its page."""
        return self.page.request.post(path, data=data, headers=self._csrf_header())

    def _csrf_header(self):
        token = next(c["value"] for c in self.page.context.cookies() if c["name"] == "csrftoken")
        return {"X-CSRFToken": token}

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).evaluate(_PAST_ITS_GUARD)
        # A click that has to wait for its button retries, and each retry scrolls the page.
        expect(self.button(name)).to_be_enabled()
        self.button(name).evaluate(_PAST_A_DOUBLE_CLICK)
        self.button(name).click()

    def follow(self, name, exact=False):
        link = self.page.get_by_role("link", name=name, exact=exact).first
        # However far off: by the click, the first such link may be one where the last button was.
        link.evaluate(_PAST_A_DOUBLE_CLICK, 10_000)
        link.click()

    def spot(self, point):
        """Scrolls to the board, and gives where a finger would land: near the point, not on it."""
        column, row = Point.parse(point)
        frame = self.page.locator("#board .frame")
        frame.evaluate("node => node.ownerSVGElement.scrollIntoView({block: 'nearest'})")
        gaps, box = int(frame.get_attribute("width")), frame.bounding_box()
        step = box["width"] / gaps
        return box["x"] + (column + 0.3) * step, box["y"] + (gaps - row - 0.3) * step

    def stone(self, point):
        return self.page.locator(f"#board .stone[data-point={point}]")

    def click(self, point):
        expect(self.page.locator("#board .playable")).to_be_visible()
        self.page.mouse.click(*self.spot(point))

    def touch(self, point):
        expect(self.page.locator("#board .playable")).to_be_visible()
        self.page.touchscreen.tap(*self.spot(point))

    def tap_twice(self, point):
        self.touch(point)
        self.touch(point)

    def play(self, point):
        self.click(point)
        expect(self.stone(point)).to_be_visible()

    def say(self, text):
        self.page.get_by_label("Message").fill(text)
        self.page.keyboard.press("Enter")

    def photograph(self, name):
        """Keeps a screenshot, if GOMOKU_SCREENSHOTS names a folder."""
        if folder := os.environ.get("GOMOKU_SCREENSHOTS"):
            self.page.wait_for_load_state()
            self.page.screenshot(path=Path(folder) / f"{name}.png")


def seat_and_start(black, white, **settings):
    made = black.post("/api/v1/tables/", settings)
    path = f"/tables/{made.json()['id']}/"
    for person, colour in ((black, "black"), (white, "white")):
        person.page.goto(path)
        person.press(f"Sit as {colour}")
        person.press("Start")
    expect(black.page.locator("#board .playable")).to_be_visible()
    return path


def alternate(first, second, points):
    for ply, point in enumerate(points.split()):
        (second if ply % 2 else first).play(point)
