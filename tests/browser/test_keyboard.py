import re

from playwright.sync_api import expect

from tests.browser.person import alternate, seat_and_start

# Keeps whatever is added to a live region, as a screen reader would be told of it.
LISTEN = """() => {
    window.heard = [];
    new MutationObserver(changes => setTimeout(() => {
        for (const {target, addedNodes} of changes) for (const node of addedNodes) {
            const from = node.ariaLive ? node : target;
            const region = from.closest("[aria-live], [role=log], [role=alert], [role=status]");
            if (region && region.ariaLive !== "off") heard.push(node.textContent);
        }
    })).observe(document.body, {subtree: true, childList: true});
}"""


def keys(person, *names):
    for name in names:
        person.page.keyboard.press(name)


def tab_to(person, control):
    """Reaches a control by Tab alone, and presses it."""
    expect(control).to_be_enabled()
    for _ in range(200):
        if control.evaluate("node => node === document.activeElement"):
            return keys(person, "Enter")
        keys(person, "Tab")
    raise AssertionError(f"Tab never reached {control}")


def type_move(person, point):
    expect(person.page.locator("#board .playable")).to_be_focused()
    keys(person, *point, "Enter")
    expect(person.stone(point)).to_be_visible()


def test_a_whole_game_by_keyboard_from_the_lobby_to_the_rematch(visit):
    ann, bob = visit().register(), visit().with_account()
    page, board = ann.page, ann.page.locator("#board svg")
    keys(ann, "Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    keys(ann, "Enter", "Tab")
    expect(page.get_by_role("button", name="Play the computer")).to_be_focused()
    tab_to(ann, page.get_by_role("button", name="New table"))
    tab_to(ann, ann.button("Make the table"))
    tab_to(ann, ann.button("Sit as black"))
    expect(ann.button("Start")).to_be_focused()
    tab_to(ann, ann.button("Start"))
    expect(ann.button("Not ready")).to_be_focused()
    bob.page.goto(page.url)
    bob.press("Sit as white")
    bob.press("Start")

    type_move(ann, "h11")
    bob.play("a1")
    expect(ann.prompt).to_have_text("Your turn")
    keys(ann, "ArrowUp", "Enter")
    expect(ann.stone("h12")).to_be_visible()
    bob.press("Draw")
    tab_to(ann, ann.button("Decline"))
    expect(board).to_be_focused()
    tab_to(ann, ann.button("Draw"))
    expect(board).to_be_focused()
    for reply, point in (("a2", "h13"), ("a3", "h14"), ("a4", "h15")):
        bob.play(reply)
        type_move(ann, point)
    expect(ann.prompt).to_have_text(f"{ann.name} won")
    tab_to(ann, ann.button("Rematch"))
    bob.press("Rematch")
    expect(board).to_be_focused()


def test_an_opening_is_chosen_by_keyboard(visit):
    ann, bob = visit().with_account(), visit().with_account()
    seat_and_start(ann, bob, opening="swap2")
    alternate(ann, ann, "h8 h9 h10")
    tab_to(bob, bob.button("Add two stones"))
    for point in ("a1", "a2"):
        type_move(bob, point)
    tab_to(ann, ann.button("Take white"))
    type_move(ann, "c3")


def test_typing_is_shown_mended_and_never_plays_a_point_that_was_not_meant(visit):
    ann = visit()
    page = ann.page
    page.goto("/analysis/?rule=renju&moves=h8a1h9a3i10a5j10a7")
    field, voice = page.get_by_label("Type a point, such as"), page.locator("#cursor-voice")
    expect(ann.stones).to_have_count(8)
    keys(ann, *"H10")
    expect(voice).to_have_text("h10, forbidden for black")
    ann.photograph("typing")
    keys(ann, "Backspace")
    expect(voice).to_have_text("h1, empty")
    keys(ann, "6", "Enter")
    expect(page.locator("#toast")).to_have_text("h16 is not a point on this board.")
    keys(ann, *"h8")
    expect(voice).to_have_text("h8, black stone")
    keys(ann, *"a2", "ArrowDown")
    expect(voice).to_have_text("a1, white stone")
    keys(ann, *"b2c", "Enter")
    expect(page.locator("#toast")).to_have_text("c is not a point on this board.")

    devtools = page.context.new_cdp_session(page)
    for key in "ｋ１２":
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key})
    keys(ann, "Enter")
    expect(ann.stone("k12")).to_be_visible()
    keys(ann, "Tab")
    expect(field).to_be_focused()
    devtools.send("Input.imeSetComposition", {"text": "m1", "selectionStart": 2, "selectionEnd": 2})
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter"})
    devtools.send("Input.insertText", {"text": "Ｍ１５"})
    keys(ann, "Enter")
    expect(page).to_have_url(re.compile("j10a7k12m15$"))


def test_each_event_is_announced_once_and_countdowns_do_not_chatter(visit):
    ann, bob = visit().with_account(), visit().with_account()
    seat_and_start(ann, bob, clock={"initial": 600, "per_move": 300})
    page = ann.page
    expect(page.locator("#chat-log")).to_contain_text("The game began")
    page.evaluate(LISTEN)
    alternate(ann, bob, "h8 a1")
    for offer, answer in (("Draw", "Decline"), ("Takeback", "Accept")):
        bob.press(offer)
        ann.press(answer)
    bob.play("b2")
    bob.page.goto("/games/")
    detail = page.locator("#prompt-detail")
    expect(detail).to_contain_text("Opponent away")
    expect(detail).not_to_have_text(detail.inner_text())
    ann.press("Resign")
    page.locator("#confirm-yes").click()
    page.wait_for_function("() => heard.some(line => line.includes(' won'))")
    expect(page.locator("#chat-log")).to_contain_text("won by resignation")
    heard = [re.sub(r"\d+ s", "N s", line) for line in page.evaluate("heard")]
    assert heard == [
        *("Black plays h8", f"{bob.name} to move", "White plays a1", "Your turn"),
        *(f"{bob.name} offers a draw", "The offer was declined or withdrawn", "Your turn"),
        *(f"{bob.name} asks for a takeback", "Taken back: a1", f"{bob.name} to move"),
        *("White plays b2", "Your turn", "Opponent away. You can claim the game in N s."),
        *(f"{bob.name} won", detail.inner_text()),
    ]


def test_the_theme_and_reduced_motion_follow_the_system(visit):
    page = visit().page
    page.goto("/analysis/")
    # The computer's turn is too short to catch, so its card is put on the page.
    card = '<div class="computer to-act"><i class="avatar"></i></div>'
    page.evaluate("card => document.body.insertAdjacentHTML('beforeend', card)", card)
    assert page.evaluate("document.getAnimations().length") == 1
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 241, 231)")
    page.emulate_media(reduced_motion="reduce", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 25, 22)")
    assert page.evaluate("document.getAnimations().length") == 0
