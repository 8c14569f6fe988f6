import re

from playwright.sync_api import expect

from tests.browser.person import PHONE, alternate, seat_and_start


def test_quick_match_into_a_rated_swap2_game(visit):
    people = [visit().register(), visit().register()]
    for person in people:
        person.page.get_by_role("button", name="Quick match").click()
        person.photograph("presets")
        person.page.get_by_role("button", name="10+5 Standard").click()
    for person in people:
        expect(person.prompt).to_have_text(re.compile("Place a black stone|is placing"))
    opener, other = sorted(people, key=lambda person: "is placing" in person.prompt.inner_text())

    for point in ("h8", "a1", "h9"):
        opener.play(point)
    expect(other.button("Add two stones")).to_be_enabled()
    other.photograph("swap2")
    other.press("Add two stones")
    for point in ("a2", "h10"):
        other.play(point)
    table = other.page.url
    other.page.goto("/games/")
    expect(opener.page.locator("#prompt-detail")).to_contain_text("Opponent away")
    opener.press("Take white")
    other.page.get_by_role("link", name="Back to your game").click()
    expect(other.page).to_have_url(table)
    expect(opener.page.locator("#seat-white")).to_contain_text(opener.name)
    alternate(opener, other, "a3 h11 a4 h12")
    expect(opener.prompt).to_have_text(f"{other.name} won")
    expect(opener.page.locator("#seat-black")).to_contain_text("1662? (+162)")

    opener.page.get_by_role("link", name="Review").click()
    expect(opener.page.locator("#opening-choices")).to_contain_text(f"{opener.name} took white")
    opener.page.goto("/leaderboard/?rule=standard")
    opener.photograph("leaderboard")
    opener.page.get_by_role("link", name=other.name).click()
    expect(opener.page.get_by_role("img", name="between 1500 and 1662")).to_be_visible()
    opener.photograph("rated-profile")


def test_a_lone_seek_shows_its_wait_can_be_cancelled_and_offers_the_computer(visit):
    ann = visit().register()
    ann.page.clock.install()
    for then in ("Stop looking", "Play the computer instead"):
        ann.page.get_by_role("button", name="Quick match").click()
        ann.press("Custom game")
        ann.page.locator("#seek-dialog").get_by_label("Rules").select_option("Caro")
        ann.press("Find an opponent")
        expect(ann.page.get_by_role("timer")).to_be_visible()
        ann.page.clock.fast_forward(10_000)
        expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"0:[1-5]\d"))
        ann.photograph("waiting")
        ann.press(then)
    expect(ann.page.locator(".terms")).to_contain_text("Caro")


def test_taraguchi_10_with_ten_offers(visit):
    ann, bob = visit().with_account(), visit(**{**PHONE, "has_touch": False}).with_account()
    seat_and_start(ann, bob, rule="renju", opening="taraguchi10")
    ann.play("h8")
    bob.press("Take white")
    expect(bob.page.locator("#board .area")).to_be_visible()
    bob.photograph("phone-area")
    bob.click("a1")
    expect(bob.page.locator("#toast")).to_contain_text("only in the shaded area")
    bob.play("h9")
    ann.press("Take black")
    ann.play("i8")
    bob.press("Take white")
    bob.play("i9")
    ann.press("Offer ten moves")
    offers = ["g7", "g8", "g9", "g10", "h7", "h10", "f8", "f7", "h6", "f6"]
    for number, point in enumerate(offers, start=1):
        expect(ann.prompt).to_have_text(f"Offer fifth move {number} of 10")
        if number == 2:
            ann.click("j7")
            expect(ann.page.locator("#toast")).to_contain_text("j7 mirrors g7")
            ann.photograph("offering")
        ann.click(point)
    expect(bob.page.locator("#board .number")).to_have_text([str(n) for n in range(1, 11)])
    bob.photograph("phone-offers")
    bob.play("f6")
    bob.play("g8")
    expect(ann.prompt).to_have_text("Your turn")
    expect(ann.page.locator(".proposal")).to_have_count(0)

    ann.press("Resign")
    ann.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    ann.page.get_by_role("link", name="Review").click()
    ann.page.get_by_role("button", name="offered g7, g8").click()
    expect(ann.page.locator(".proposal")).to_have_count(10)
    ann.photograph("replay-offers")


def test_soosyrv_declares_its_number_by_button(visit):
    ann, bob = visit().with_account(), visit().with_account()
    seat_and_start(ann, bob, rule="renju", opening="soosyrv8")
    for point in ("h8", "h9", "j10"):
        ann.play(point)
    bob.press("Take white")
    bob.play("g8")
    expect(bob.button("8")).to_be_enabled()
    bob.photograph("declare")
    bob.press("3")
    ann.press("Take white")
    expect(bob.prompt).to_have_text("Offer fifth move 1 of 3")


def test_a_guest_comes_by_invite_link(visit):
    ann, friend = visit(permissions=["clipboard-read"]).register(), visit()
    ann.press("Invite a friend")
    ann.press("Make the table")
    ann.press("Copy")
    expect(ann.page.locator("#toast")).to_have_text("The link is copied.")
    ann.photograph("invitation")
    link = ann.page.evaluate("navigator.clipboard.readText()")
    assert link == ann.page.url

    friend.page.goto(link)
    friend.press("Sit as white")
    friend.press("Start")
    ann.press("Start")
    alternate(ann, friend, "a1 h8 a2 h9 a3 h10 a4 h11 b1 h12")
    expect(ann.prompt).to_have_text(re.compile(r"Guest-\w+ won"))
    friend.register("kept")
    friend.page.goto(f"/players/{friend.name}/")
    expect(friend.page.locator(".game-rows")).to_contain_text(f"{friend.name} won")


def test_a_challenge_is_seen_on_any_page_and_one_tab_goes_to_the_game(visit):
    ann, bob = visit().register(), visit().with_account()
    bob.page.goto("/how-to-play/")
    expect(bob.page.locator(".diagram svg")).to_have_count(13)
    second_tab = bob.page.context.new_page()
    second_tab.goto("/games/")
    for answer in ("Decline", "Accept"):
        ann.press(f"Challenge {bob.name}")
        ann.page.locator("#challenge-dialog").get_by_label("Your colour").select_option("White")
        ann.press("Send the challenge")
        expect(bob.page.locator("#tray")).to_contain_text("You start as black")
        bob.photograph("challenge")
        bob.press(answer)
        if answer == "Decline":
            expect(ann.page.locator("#toast")).to_have_text("The challenge was declined.")
    expect(ann.prompt).to_have_text(f"{bob.name} to move")
    expect(ann.page.locator("#seat-black")).not_to_contain_text("Away")
    assert [tab.url for tab in (bob.page, second_tab)].count(ann.page.url) == 1


def test_two_visitors_share_one_screen(visit):
    both = visit()
    both.page.goto("/")
    both.press("Two on one screen")
    both.page.locator("#one-screen-dialog").get_by_label("Clock").select_option("3 min + 2 s")
    both.press("Start the game")
    alternate(both, both, "h8 a1 h9 b5")
    both.press("Takeback")
    expect(both.prompt).to_have_text("White to move")
    expect(both.page.locator(".to-act")).to_contain_text("Second player")
    expect(both.page.locator(".clock")).to_have_count(2)
    alternate(both, both, "a2 h10 a3 h11 a4 h12")
    expect(both.prompt).to_have_text("Black won")
