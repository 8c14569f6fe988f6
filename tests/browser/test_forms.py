"""Double clicks, Back, old tabs and time zones, as a browser does them."""

from playwright.sync_api import expect

from tests.support.clients import PASSWORD, unique_name


def double_click(person, name):
    """Gives the number of forms that the browser sent."""
    posts = []
    person.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent))
    with person.page.expect_navigation():
        person.button(name).evaluate(
            "button => { button.click(); setTimeout(() => button.click()) }"
        )
    return len(posts)


def test_a_double_click_sends_a_form_once(visit):
    ann = visit()
    page = ann.page
    page.goto("/accounts/register/")
    page.get_by_label("Name").fill(unique_name())
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    assert double_click(ann, "Create my account") == 1
    page.goto("/accounts/settings/")
    page.get_by_label("What is the token for?").fill("bot")
    assert double_click(ann, "Make a token") == 1
    expect(page.locator("#new-token")).to_be_visible()
    page.get_by_label("This account is a bot").check()
    ann.press("Save")
    expect(page.get_by_text("Your profile is saved.")).to_be_visible()
    page.goto("/accounts/settings/delete/")
    page.get_by_label("Password").fill(PASSWORD)
    assert double_click(ann, "Delete my account for good") == 1
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def test_a_form_works_after_back_and_with_a_token_that_has_changed(visit):
    page, tables = visit().page, set()
    page.goto("/ladder/")
    for _ in range(2):
        page.locator("form[action='/play/computer/'] button:visible").first.click()
        page.wait_for_url("**/tables/*/")
        tables.add(page.url)
        page.go_back()
    assert len(tables) == 2
    page.evaluate(f"document.cookie = 'csrftoken={'a' * 32}; path=/'")
    page.get_by_role("button", name="简体中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")


def test_a_first_visit_to_a_filtered_list_is_loaded_again_in_the_readers_zone(visit):
    page = visit(timezone_id="Asia/Shanghai").page
    with page.expect_request(
        lambda sent: (
            "since=" in sent.url
            and "timezone=Asia/Shanghai" in (sent.header_value("cookie") or "")
            and sent.is_navigation_request()
        )
    ):
        page.goto("/games/?since=2030-01-01", wait_until="commit")
