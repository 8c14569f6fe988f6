from playwright.sync_api import expect


def test_the_language_follows_the_browser_and_can_be_switched(visit):
    ann = visit(locale="zh-CN")
    ann.page.goto("/")
    ann.page.get_by_role("button", name="人机对弈").first.click()
    expect(ann.prompt).to_have_text("轮到你了")
    expect(ann.button("悔棋")).to_be_visible()
    expect(ann.page.locator("#seat-white")).to_contain_text("小鸡")
    ann.press("English")
    expect(ann.prompt).to_have_text("Your turn")
    expect(ann.page.locator("#chat-log")).to_contain_text("The game began.")
