from playwright.sync_api import expect

from tests.browser.person import PHONE, alternate, seat_and_start


def test_renju_marks_a_forbidden_point_gives_its_reason_and_allows_passing(visit):
    ann, bob = visit(color_scheme="dark").with_account(), visit().with_account()
    seat_and_start(ann, bob, rule="renju", clock={"initial": 600, "per_move": 60})
    alternate(ann, bob, "h8 a1 h9 a3 i10 a5 j10 a7")
    expect(ann.page.locator(".forbidden")).to_have_attribute("data-point", "h10")
    ann.click("h10")
    expect(ann.page.locator("#toast")).to_contain_text("double three")
    ann.photograph("renju-dark")
    ann.press("Pass")
    bob.press("Pass")
    expect(ann.prompt).to_have_text("Draw")


def test_on_a_phone_a_tap_shows_a_ghost_and_a_tap_on_it_plays(visit):
    ann, bob = visit(**PHONE).register(), visit().with_account()
    ann.photograph("phone-lobby")
    seat_and_start(ann, bob, clock={"initial": 300})
    for point in ("g7", "h8"):
        ann.page.touchscreen.tap(*ann.spot(point))
        expect(ann.page.locator(".ghost")).to_have_attribute("data-point", point)
    ann.page.touchscreen.tap(*ann.spot("h8"))
    expect(bob.stones).to_have_attribute("data-point", "h8")
    bob.press("Draw")
    ann.page.evaluate("scrollTo(0, 0)")
    for part in (ann.page.locator("#board"), ann.button("Accept"), ann.page.locator(".clock").last):
        expect(part).to_be_in_viewport(ratio=1)
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360
    ann.photograph("phone-table")


def test_leaving_asks_first_and_then_loses(visit):
    ann, bob = visit().with_account(), visit().with_account()
    seat_and_start(ann, bob)
    alternate(ann, bob, "h8 h9")
    ann.press("Leave")
    ann.press("Keep playing")
    ann.play("h10")
    ann.press("Leave")
    ann.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    expect(bob.prompt).to_have_text(f"{bob.name} won")
    expect(bob.page.locator("#seat-black")).to_contain_text("Free seat")


def test_an_absent_opponent_is_counted_down_and_the_win_claimed(visit, server):
    ann, bob = visit().with_account(), visit().with_account()
    seat_and_start(ann, bob)
    alternate(ann, bob, "h8 h9")
    bob.page.goto("/games/")
    expect(ann.page.locator("#prompt-detail")).to_contain_text("You can claim the game in")
    server.shell(
        "from datetime import timedelta; from django.db.models import F;"
        f"Seat.objects.filter(user__username='{bob.name}')"
        ".update(away_since=F('away_since') - timedelta(seconds=45))"
    )
    ann.page.reload()
    ann.press("Claim the win")
    expect(ann.prompt).to_have_text(f"{ann.name} won")


def test_arrow_keys_play_and_enter_in_an_input_method_sends_nothing(visit):
    ann, bob = visit().with_account(), visit().with_account()
    seat_and_start(ann, bob)
    ann.page.locator("#board svg").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        ann.page.keyboard.press(key)
    expect(bob.stones).to_have_attribute("data-point", "i9")

    ann.page.get_by_label("Message").focus()
    devtools = ann.page.context.new_cdp_session(ann.page)
    devtools.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    ann.page.keyboard.press("Enter")
    devtools.send("Input.insertText", {"text": "你"})
    ann.page.keyboard.press("Enter")
    expect(bob.page.locator("#chat-log bdi")).to_have_text(["你"])
