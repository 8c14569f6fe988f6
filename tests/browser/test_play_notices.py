"""What a table asks before acting, and what it tells of."""

import json
import re

from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.person import PHONE, alternate
from tests.browser.seating import join_as_black, log_in
from tests.support.clients import Visitor


def double_click(person, name, between):
    """The events carry their own times, so a busy machine cannot stretch the double click."""
    expect(person.button(name)).to_be_enabled()
    box = person.button(name).bounding_box()
    place = {
        "x": box["x"] + box["width"] / 2,
        "y": box["y"] + box["height"] / 2,
        "button": "left",
        "clickCount": 1,
    }
    devtools = person.page.context.new_cdp_session(person.page)
    first = person.page.evaluate("Date.now() / 1000")
    for at in (first, first + 0.18):
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **place})
        between()


def test_a_double_click_sends_once_and_misses_the_button_that_comes_next(visit, server):
    ann = visit()
    network = Network(ann.page)
    duel = join_as_black(ann, server)
    double_click(ann, "Draw", lambda: expect(ann.button("Withdraw")).to_be_enabled())
    duel.white.send("resign")
    double_click(ann, "Rematch", lambda: expect(ann.button("Not ready")).to_be_enabled())
    ann.say("done")
    expect(ann.page.locator("#chat-log")).to_contain_text("done")
    assert [network.count(kind) for kind in ("offer", "withdraw", "ready")] == [1, 0, 1]
    expect(ann.page.locator("#toast")).to_be_empty()

    network.go_silent()
    for _ in range(2):
        ann.button("Not ready").press("Enter")
    network.cut()
    expect(ann.page.locator("#toast")).to_contain_text("may not have reached the site")
    assert network.count("ready") == 2


def test_leave_says_what_it_costs_and_is_asked_again_when_that_changes(visit, server):
    ann = visit()
    duel = join_as_black(ann, server, moves="", rated=True)
    question = ann.page.locator("#confirm-question")
    ann.press("Leave")
    expect(question).to_contain_text("nobody loses")
    duel.play("h8 a1")
    expect(question).to_be_hidden()
    ann.press("Leave")
    expect(question).to_contain_text("You will lose")

    bob = visit()
    join_as_black(bob, server, moves="", rated=True)
    bob.press("Leave")
    bob.page.locator("#confirm-yes").click()
    expect(bob.page.locator("#seat-black")).to_contain_text("Free seat")
    expect(bob.prompt).to_have_text("No result")


def test_on_one_screen_resign_and_leave_ask_which_colour(visit):
    both = visit()
    both.page.goto("/")
    both.press("Two on one screen")
    both.press("Start the game")
    alternate(both, both, "h8 a1 h9")
    both.press("Resign")
    both.press("Black resigns")
    expect(both.prompt).to_have_text("White won")
    both.press("Rematch")
    expect(both.stones).to_have_count(0)
    alternate(both, both, "h8 a1")
    both.press("Leave")
    both.press("White resigns")
    expect(both.prompt).to_have_text("Black won")


def test_a_phone_shows_unread_chat_and_the_fate_of_offers_and_asks_before_a_pass(visit, server):
    ann = visit(**PHONE)
    page, toast = ann.page, ann.page.locator("#toast")
    duel = join_as_black(ann, server, moves="h8 a1 h9 a3", rule="renju")
    duel.white.send("chat", text="你好")
    expect(ann.button("Unread in the chat: 1")).to_be_in_viewport()
    ann.press("Unread in the chat: 1")
    expect(page.locator("#chat-log bdi")).to_be_in_viewport()
    expect(page.locator("#chat-unread")).to_be_hidden()

    ann.press("Draw")
    offer = duel.white.expect("game", lambda game: game["offer"])["offer"]
    duel.white.send("answer", offer=offer["id"], accept=False)
    expect(toast).to_have_text("Your offer was declined.")
    duel.white.send("offer", kind="draw")
    expect(ann.button("Accept")).to_be_visible()
    ann.press("Pass")
    expect(page.locator("#confirm-question")).to_contain_text("Pass")
    expect(page.locator("#move-list button")).to_have_count(4)
    page.locator("#confirm-yes").click()
    expect(page.locator("#move-list button")).to_have_count(5)
    expect(toast).to_contain_text("The offer lapsed")


def test_after_a_game_the_invitation_returns_and_a_newcomer_gets_a_fresh_table(visit, server):
    ann, friend = visit(), visit(locale="zh-CN")
    duel = join_as_black(ann, server, private=True, clock={"initial": 600, "increment": 30})
    duel.white.send("leave")
    expect(ann.prompt).to_have_text(f"{ann.name} won")
    ann.press("Show the last game")
    expect(ann.page.locator("#invitation")).to_be_hidden()
    ann.press("Invite a friend")
    expect(ann.page.locator("#invitation")).to_be_visible()

    friend.page.goto(ann.page.url)
    friend.page.locator("#seat-white button").click()
    expect(friend.page.locator("#seat-white a")).to_have_text(re.compile("^游客-"))
    expect(friend.page.locator("#chat-form")).to_be_visible()
    expect(ann.prompt).to_have_text("Ready to play?")
    for person in (ann, friend):
        expect(person.stones).to_have_count(0)
        expect(person.page.locator(".clock")).to_have_text(["10:00", "10:00"])
    friend.page.locator("#leave").click()
    expect(friend.page.locator("#chat-form")).to_be_hidden()
    expect(friend.page.locator("#guest-chat-advice")).to_be_visible()


def test_a_hint_shows_that_it_is_coming_and_ends_with_its_step(visit, server):
    ann, member = visit(), Visitor(server).register()
    page, network = ann.page, Network(ann.page)
    table = member.make_table(opening="swap2", computer={"level": 1, "seat": "black"})
    log_in(ann, member, server).page.goto(f"/tables/{table}/")
    ann.press("Sit as white")
    ann.press("Start")
    expect(ann.prompt).to_have_text("Choose your colour")
    network.loses_sent = True
    ann.press("Hint")
    detail = page.locator("#prompt-detail")
    expect(detail).to_have_text("Looking for a hint…")
    # The engine's own advice depends on the stones that it happened to place.
    turn = next(message["turn_id"] for message in network.sent if message["type"] == "hint")
    hint = {"type": "hint", "turn_id": turn, "action": "choose:black"}
    network.lines[-1][0].send(json.dumps(hint))
    expect(detail).to_have_text("Hint: take black.")
    ann.press("Add two stones")
    expect(detail).to_contain_text("Keep the position even")


def test_a_caller_on_a_phone_sees_the_microphone_and_no_toast_covers_hang_up(visit, server):
    ann = visit(**PHONE)
    page = ann.page
    page.add_init_script("""navigator.mediaDevices.getUserMedia = async () =>
        new AudioContext().createMediaStreamDestination().stream""")
    duel = join_as_black(ann, server)
    ann.press("Call")
    expect(page.get_by_label("Your microphone is on")).to_be_visible()
    duel.white.send("offer", kind="draw")
    expect(ann.button("Accept")).to_be_visible()
    duel.play("h9")
    expect(page.locator("#toast")).to_contain_text("The offer lapsed")
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_label("Your microphone is on")).to_be_in_viewport()
    hang_up = ann.button("Hang up").bounding_box()
    assert hang_up["y"] + hang_up["height"] <= page.locator("#toast").bounding_box()["y"]


def test_a_click_plays_though_a_message_arrives_while_the_button_is_down(visit, server):
    ann = visit()
    duel = join_as_black(ann, server)
    expect(ann.page.locator("#board .playable")).to_be_visible()
    ann.page.mouse.move(*ann.spot("k11"))
    ann.page.mouse.down()
    duel.white.send("chat", text="good luck")
    expect(ann.page.locator("#chat-log")).to_contain_text("good luck")
    ann.page.mouse.up()
    duel.white.expect("game", lambda game: game["moves"][-1:] == ["k11"])
