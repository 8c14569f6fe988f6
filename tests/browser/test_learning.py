import re

from playwright.sync_api import expect

from tests.browser.person import PHONE, alternate, seat_and_start
from tests.support.engine_jobs import CARELESS


def test_a_review_leads_to_a_retry_and_to_the_missed_win(visit):
    ann, bob = visit().with_account(), visit(**PHONE).register()
    bob.page.evaluate("localStorage.setItem('confirm', 'false')")
    seat_and_start(ann, bob)
    alternate(ann, bob, CARELESS)
    ann.page.get_by_role("link", name="Review").click()
    page = ann.page
    expect(page.locator("#review-progress")).to_be_visible()
    expect(page.locator("#why")).to_contain_text("Find a better move")
    expect(page.locator("#review-summary")).to_contain_text("Move 8 decided the game")
    ann.press("Move 8")
    ann.press("Tell me")
    expect(page.locator("#why")).to_contain_text("o1 misses the win")
    expect(page.locator("#moment-lesson")).to_have_attribute("href", "/learn/open-four/")
    expect(page.locator("#board .advice").first).to_be_visible()
    ann.photograph("review")
    bob.page.goto(page.url)
    expect(bob.page.locator("#chances circle.missed_win").first).to_be_visible()
    bob.page.locator("#move-list .missed_win").first.click()
    expect(bob.page.locator("#play-from")).to_contain_text("You play White")
    expect(bob.page.locator("#play-from [name=moves]")).to_have_value("h8h7i8i7j8j7a15")
    bob.photograph("review-phone")

    ann.press("Move 7")
    ann.click("g8")
    expect(page.locator("#why")).to_contain_text("Yes, g8 is")
    ann.press("The better move")
    for _ in range(3):
        ann.press("Forward one stone")
    expect(page.locator("#board .imagined")).to_have_count(3)
    ann.photograph("review-line")
    ann.press("Try again from here")
    expect(ann.prompt).to_have_text("Your turn")
    expect(ann.stones).to_have_count(6)
    ann.play("k8")
    expect(ann.stones).to_have_count(8)
    ann.play("g8" if ann.stone("l8").count() else "l8")
    expect(ann.prompt).to_have_text("Dragon is beaten!")

    page.get_by_role("link", name="Puzzles").click()
    ann.photograph("puzzles")
    page.get_by_role("link", name="Win in 2 moves").click()
    ann.click("a2")
    expect(ann.prompt).to_have_text("Not that one")
    ann.play("g8")
    expect(ann.prompt).to_have_text("Right. Keep going.")
    ann.play("k8" if ann.stone("f8").count() else "f8")
    expect(ann.prompt).to_have_text("Solved!")
    page.get_by_role("link", name="My progress").click()
    expect(page.get_by_role("link", name="Win in 2 moves")).to_contain_text("Solved")


def test_a_visitor_tries_a_starter_puzzle_and_looks_at_the_answer(visit):
    ann = visit()
    ann.page.goto("/puzzles/")
    ann.page.get_by_role("link", name="Medium").click()
    ann.press("Show the answer")
    expect(ann.prompt).to_have_text("The answer")
    first = ann.page.locator("#board .advice").get_attribute("data-point")
    ann.photograph("puzzle")
    ann.press("Try again")
    ann.play(first)
    expect(ann.prompt).to_have_text("Right. Keep going.")
    here = ann.page.url
    ann.page.get_by_role("link", name="Next puzzle").click()
    expect(ann.page).not_to_have_url(here)


def test_the_analysis_board_branches_and_keeps_its_position_in_the_url(visit):
    ann = visit()
    page = ann.page
    page.goto("/analysis/?rule=renju&moves=h8a1h9a3i10a5j10")
    ann.play("a7")
    expect(page.locator("#board .forbidden")).to_have_attribute("data-point", "h10")
    ann.click("h10")
    expect(page.locator("#toast")).to_contain_text("it makes a double three")
    ann.press("Previous move")
    ann.play("g10")
    expect(page).to_have_url(re.compile("moves=h8a1h9a3i10a5j10g10$"))
    page.get_by_label("Best lines").check()
    expect(page.locator("#lines li")).to_have_count(3)
    expect(page.locator("#board .candidate")).to_have_count(3)
    ann.photograph("analysis")
    page.get_by_label("Best lines").uncheck()
    ann.press("8. a7")
    expect(ann.stone("a7")).to_be_visible()

    page.goto("/analysis/?moves=h8a1i8a3j8a5")
    ann.press("Find a win")
    expect(page.locator("#lines")).to_contain_text("Wins in 2")
    page.goto("/analysis/?moves=h8<b>")
    expect(page.locator("main")).to_contain_text("Move 2, <, cannot be played.")
