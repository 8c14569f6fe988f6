from playwright.sync_api import expect

from tests.browser.person import PHONE


def test_an_invitations_link_is_copied_and_shown_as_a_qr_code_on_a_phone(visit, server):
    operator = visit(**PHONE, permissions=["clipboard-read"]).with_account()
    server.make_admin(operator.name)
    page, code = operator.page, operator.name
    page.goto("/admin/accounts/invitationcode/add/")
    page.locator("[name=code]").fill(code)
    operator.press("Save")
    row = page.get_by_role("row").filter(has_text=code)
    row.get_by_role("button", name="Copy").click()
    expect(row.get_by_role("status")).to_have_text("The link is copied.")
    operator.photograph("admin-invitations")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}/accounts/register/?code={code}"
    with page.expect_response("**/qr.svg") as answer:
        row.get_by_role("link", name="QR code").click()
    assert answer.value.headers["content-type"] == "image/svg+xml"
