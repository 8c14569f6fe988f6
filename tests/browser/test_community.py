import json

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, seat_and_start
from tests.support.clients import PASSWORD, unique_name

PHONE_AT_NIGHT = {**PHONE, "color_scheme": "dark"}
screens = pytest.mark.parametrize(
    ("screen", "options"), [("desktop", {}), ("phone", PHONE_AT_NIGHT)]
)


def fits_and_photograph(person, name):
    assert person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert person.page.evaluate("innerWidth") == person.page.viewport_size["width"]
    person.photograph(name)


def chat_in_lobby(person, text):
    expect(person.page.locator("#online")).to_contain_text(person.name)
    person.say(text)
    expect(person.page.locator("#chat-log")).to_contain_text(text)


@screens
def test_a_rude_line_is_reported_and_its_writer_blocked(visit, screen, options):
    ann, bob = visit(**options).register("ann"), visit().register("bob")
    page, rude = ann.page, f"<b>你下得太差了</b> {unique_name()}"
    chat_in_lobby(ann, "Anyone for renju?")
    chat_in_lobby(bob, rude)
    name = page.locator("#chat-log").get_by_role("button", name=bob.name)
    name.hover()
    fits_and_photograph(ann, f"lobby-chat-{screen}")
    name.tap() if options else name.click()
    expect(page.locator("#reported-message")).to_contain_text(rude)
    fits_and_photograph(ann, f"report-line-{screen}")
    ann.press("Send the report")
    expect(page.locator("#toast")).to_contain_text("A moderator will read")

    name.click()
    page.get_by_role("link", name="open their profile").click()
    fits_and_photograph(ann, f"profile-{screen}")
    page.get_by_role("link", name="Report", exact=True).click()
    fits_and_photograph(ann, f"report-person-{screen}")
    ann.press("Send the report")
    expect(page.locator(".banner:visible")).to_contain_text("A moderator will read")
    ann.press("Block")
    expect(ann.button("Unblock")).to_be_visible()
    fits_and_photograph(ann, f"blocked-{screen}")
    page.goto("/")
    chat_in_lobby(ann, unique_name("Peace"))
    expect(page.locator("#chat-log")).not_to_contain_text(rude)

    page.goto("/accounts/settings/#blocks")
    fits_and_photograph(ann, f"settings-{screen}")
    ann.press(f"Unblock {bob.name}")
    expect(page.locator("#blocks")).to_contain_text("You have blocked nobody")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    reports = json.loads(download.value.path().read_text("utf-8"))["reports_made"]
    assert [report["line"] for report in reports] == [rude, ""]
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Password").fill(PASSWORD)
    fits_and_photograph(ann, f"delete-{screen}")
    ann.press("Delete my account for good")
    expect(page.locator(".banner:visible")).to_have_text("Your account is deleted.")


def test_a_line_reported_by_keyboard_leads_to_a_ban(visit, server):
    ann, bob = visit().with_account("ann"), visit().with_account("bob")
    seat_and_start(ann, bob)
    page, rude = ann.page, unique_name("rude")
    for text in (rude, "Sorry"):
        bob.say(text)
        expect(page.locator("#chat-log")).to_contain_text(text)
    page.get_by_label("Message").focus()
    for key in ("Shift+Tab", "ArrowUp"):
        page.keyboard.press(key)
    ann.photograph("table-chat-keyboard")
    page.keyboard.press("Enter")
    expect(page.locator("#reported-message")).to_contain_text(rude)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text("A moderator will read")

    server.make_admin(ann.name)
    page.goto("/admin/accounts/report/")
    page.get_by_role("row").filter(has_text=rude).get_by_role("checkbox").check()
    page.locator("select[name=action]").select_option("ban")
    ann.photograph("admin-reports")
    ann.press("Go")
    page.get_by_label("Reason").fill("Insulting an opponent")
    ann.photograph("admin-ban")
    ann.press("Ban")
    bob.page.get_by_role("link", name="Log in to chat").click()
    bob.page.get_by_label("Name").fill(bob.name)
    bob.page.get_by_label("Password").fill(PASSWORD)
    bob.press("Log in")
    expect(bob.page.locator(".form-error")).to_contain_text("Insulting an opponent")


def test_a_page_that_missed_its_logging_out_learns_of_it_on_reconnecting(visit):
    def lose_the_close_code(socket):
        socket.connect_to_server().on_close(
            lambda code, _: socket.close(code=code if "?" in socket.url else 4000)
        )

    ann = visit().with_account()
    ann.page.route_web_socket("**/ws/**", lose_the_close_code)
    ann.page.goto("/")
    expect(ann.page.locator("#online")).to_contain_text(ann.name)
    assert ann.post("/accounts/logout/").ok
    expect(ann.page.get_by_role("link", name="Log in to chat")).to_be_visible()
