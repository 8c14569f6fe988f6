from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.seating import log_in
from tests.support.clients import Visitor
from tests.support.mail import smtp_server
from tests.support.programs import eventually, free_port
from tests.support.server import Server
from tests.support.slow import begin_by_socket

# The server's clock cannot be moved, so the game's is.
LET_TIME_PASS = """
from datetime import timedelta
from games.play.slow.clocks import shift
shift(Game.objects.all(), -timedelta(days=2, hours=12))
"""


def move(person, point):
    person.touch(point)
    expect(person.prompt).to_have_text(f"Play {point}?")
    person.press("Confirm")
    expect(person.stone(point)).to_be_visible()


def come_to_my_game(person):
    person.page.goto("/")
    expect(person.page.locator("#your-turn-count")).to_have_text("1")
    person.follow("My games")
    person.page.locator(".my-boards .your-turn").click()


def go_away(person):
    person.page.goto("about:blank")


def test_two_who_are_never_online_together_play_swap2_to_its_end(visit, tmp_path):
    with (
        smtp_server() as mailbox,
        Server(
            tmp_path,
            flags=["--no-engine"],
            port=free_port(),
            GOMOKU_SMTP_URL=f"smtp://{mailbox.address}",
        ) as site,
    ):
        ann, bob = (
            log_in(visit(site, **PHONE), Visitor(site).register(name), site)
            for name in ("Ann", "小明")
        )
        ann.page.goto("/people/?name=明")
        ann.press("Challenge 小明")
        ann.page.get_by_label("Opening").select_option("swap2")
        ann.page.get_by_label("Your colour").select_option("black")
        ann.press("Send the challenge")
        expect(ann.page.locator("#toast")).to_contain_text("Your challenge is sent")
        go_away(ann)

        bob.page.goto("/mail/")
        bob.page.get_by_label("Email address").fill("ming@example.com")
        bob.page.get_by_label("Warn me").check()
        bob.press("Save")
        eventually(lambda: mailbox.received)
        bob.page.goto(mailbox.link("confirm"))
        bob.press("Confirm")
        bob.follow("Inbox")
        bob.photograph("slow-inbox")
        bob.follow("Ann challenges you")
        bob.photograph("slow-challenged")
        bob.press("Accept")
        expect(bob.prompt).to_have_text("Ann to move")
        go_away(bob)

        come_to_my_game(ann)
        ann.touch("a1")
        ann.photograph("slow-confirm")
        ann.press("Cancel")
        for point in ("h8", "a1", "h9"):
            move(ann, point)
        go_away(ann)

        site.kill()
        site.shell(LET_TIME_PASS)
        site.start()
        eventually(lambda: "Gomoku: your time is running out" in mailbox.subjects)
        bob.page.goto(mailbox.link("tables"))
        bob.press("Take white")
        bob.press("Confirm")
        expect(bob.prompt).to_have_text("Your turn")
        move(bob, "a2")
        bob.follow("My games")
        bob.page.get_by_role("spinbutton", name="Days").fill("5")
        bob.press("Begin the vacation")
        expect(bob.page.locator("#on-vacation")).to_be_visible()
        bob.photograph("slow-my-games")
        go_away(bob)

        come_to_my_game(ann)
        move(ann, "h10")
        expect(ann.page.locator("#prompt-detail")).to_contain_text("小明 is on vacation until")
        ann.photograph("slow-waiting")
        ann.follow("Plan ahead")
        for point in ("h11", "h7", "a3", "h6"):
            ann.touch(point)
        expect(ann.page.locator("#board .imagined")).to_have_count(4)
        ann.press("Save this line")
        expect(ann.page.locator("#saved-lines li")).to_have_count(1)
        ann.page.get_by_label("Notes that only you see").fill("冲四")
        expect(ann.page.locator("#notes-state")).to_have_text("Saved")
        ann.photograph("slow-plan")
        go_away(ann)

        site.kill()
        site.start()
        come_to_my_game(bob)
        move(bob, "h11")
        expect(bob.stone("h7")).to_be_visible()
        move(bob, "a3")
        expect(bob.prompt).to_have_text("Ann won")
        bob.press("Follow")
        expect(bob.page.locator("#toast")).to_have_text("You now follow Ann.")
        bob.photograph("slow-over")
        bob.press("Rematch")
        expect(bob.button("Rematch")).to_have_count(0)
        bob.page.context.clear_cookies()
        bob.page.goto(mailbox.link("unsubscribe"))
        expect(bob.page.get_by_role("status")).to_have_text("You will get no more reminders.")
        go_away(bob)

        ann.page.goto("/inbox/")
        expect(ann.page.locator(".rows li")).to_contain_text(["challenges you", "You won against"])
        expect(ann.page.locator("#unread-count")).to_be_empty()
        assert mailbox.subjects == ["Confirm your address", "Gomoku: your time is running out"]
        assert site.run("audit").returncode == 0


def test_one_tap_leads_to_the_next_game_and_my_games_keeps_up(visit, server):
    me, rival = Visitor(server).register(), Visitor(server).register()
    first, second = (begin_by_socket(me, rival, days) for days in (1, 2))
    person = log_in(visit(**PHONE), me, server)
    person.page.goto(f"/tables/{first}/")
    move(person, "h8")
    onwards = person.page.get_by_role("link", name="Next game (1)")
    expect(onwards).to_be_visible()
    assert first in person.page.url
    person.follow("Next game")
    person.page.wait_for_url(f"**/tables/{second}/")
    person.follow("My games")
    waiting = person.page.locator(".my-boards .your-turn")
    expect(waiting).to_have_count(1)
    rival.post(f"tables/{first}/moves/", {"point": "i8", "turn_id": 2}).raise_for_status()
    expect(waiting).to_have_count(2)
    expect(waiting.first.locator(".stone")).to_have_count(2)
    expect(person.page.locator("#your-turn-count")).to_have_text("2")


def test_notes_from_two_tabs_are_both_kept(visit, server):
    me = Visitor(server).register()
    table = begin_by_socket(me, Visitor(server).register())
    tabs = [log_in(visit(), me, server).page for _ in range(2)]
    for tab in tabs:
        tab.goto(f"/tables/{table}/plan/")
    for tab, text in zip(tabs, ("One", "Two"), strict=True):
        tab.locator("#notes").fill(text)
        expect(tab.locator("#notes-state")).to_have_text("Saved")
    tabs[0].reload()
    expect(tabs[0].locator("#notes")).to_have_value("One\n\nTwo")
