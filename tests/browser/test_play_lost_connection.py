from playwright.sync_api import expect

from tests.browser.network import Network
from tests.browser.seating import join_as_black
from tests.support.programs import eventually


def test_chat_and_an_offer_lost_on_a_silent_line_are_shown_waiting_and_outlast_a_reload(
    visit, server
):
    ann = visit()
    page, network = ann.page, Network(ann.page)
    duel = join_as_black(ann, server)
    network.loses_received = True
    ann.say("arrived, unconfirmed")
    eventually(lambda: page.title() and network.count("chat"))
    duel.white.expect("chat", text="arrived, unconfirmed")
    network.go_silent()
    ann.say("你还在吗")
    ann.press("Draw")
    page.get_by_label("Message").fill("half a thou")
    expect(page.locator("#chat-unsent")).to_contain_text("你还在吗Sending…")
    expect(page.locator("#prompt-detail")).to_have_text("Sending your offer…")

    page.goto("about:blank")
    network.mend()
    page.go_back()
    expect(ann.prompt).to_have_text("Waiting for an answer")
    expect(page.locator("#chat-unsent")).to_be_empty()
    expect(page.locator("#chat-log bdi")).to_have_text(["arrived, unconfirmed", "你还在吗"])
    expect(page.get_by_label("Message")).to_have_value("half a thou")


def test_a_move_made_while_cut_off_waits_with_the_clocks_and_outlasts_a_reload(visit, server):
    ann = visit()
    page, network = ann.page, Network(ann.page)
    duel = join_as_black(ann, server, clock={"initial": 600})
    network.cut()
    expect(ann.prompt).to_have_text("Reconnecting…")
    clock = page.locator("#seat-black .clock")
    shown = clock.inner_text()
    ann.click("h9")
    expect(page.locator("#prompt-detail")).to_have_text("Your move h9 is waiting to be sent.")
    page.wait_for_function(
        "from => performance.now() > from + 1200", arg=page.evaluate("performance.now()")
    )
    assert clock.inner_text() == shown
    assert len(network.lines) == 1, "No socket is opened until the site answers a probe"

    page.reload()
    expect(ann.stone("h9")).to_be_visible()
    duel.white.expect("game", moves=["h8", "a1", "h9"])


def test_what_happened_while_cut_off_is_told_and_removed_lines_go(visit, server):
    ann = visit()
    page, network = ann.page, Network(ann.page)
    duel = join_as_black(ann, server)
    for text in ("rude", "polite"):
        duel.white.send("chat", text=text)
    lines = page.locator("#chat-log bdi")
    expect(lines).to_have_text(["rude", "polite"])
    network.go_silent()
    ann.press("Draw")
    network.cut()
    expect(page.locator("#prompt-detail")).to_contain_text("Your offer is not sent yet")
    duel.play("h9")
    server.shell(f"ChatMessage.objects.filter(table='{duel.table}', text='rude').delete()")
    network.mend()
    expect(page.locator("#toast")).to_contain_text("Your offer was not sent")
    expect(lines).to_have_text(["polite"])
    assert network.count("offer") == 1

    removal = f'{{"type": "chat_removed", "ids": [], "username": "{duel.people[1].name}"}}'
    network.lines[-1][0].send(removal)
    expect(lines).to_have_count(0)
    expect(page.locator("#chat-log")).to_contain_text("The game began")


def test_a_refused_line_is_kept_even_while_another_is_being_written(visit, server):
    ann = visit()
    page, network = ann.page, Network(ann.page)
    join_as_black(ann, server)
    network.cut()
    expect(ann.prompt).to_have_text("Reconnecting…")
    for number in range(6):
        ann.say(f"line {number}")
    page.get_by_label("Message").fill("draft")
    network.mend()
    expect(ann.button("Send again")).to_be_visible()
    expect(page.locator("#chat-unsent bdi")).to_have_text(["line 5"])
    expect(page.get_by_label("Message")).to_have_value("draft")
    ann.press("Discard")
    expect(page.locator("#chat-unsent")).to_be_empty()


def test_a_socket_that_never_opens_gets_advice_until_it_does(visit):
    page = visit().page
    # As a proxy does, this keeps the handshake from the server's socket routes.
    page.add_init_script("""window.blocked = true;
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(url, blocked ? ["unsupported"] : []); }
        }""")
    page.goto("/")
    expect(page.locator("#socket-advice")).to_contain_text("proxy")
    page.evaluate("blocked = false")
    expect(page.locator("#socket-advice")).to_have_count(0)
