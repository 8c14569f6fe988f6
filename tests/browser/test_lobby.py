import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.seating import join_as_black, log_in
from tests.support.clients import Duel, Visitor


def in_lobby(person, server):
    member = Visitor(server).register()
    log_in(person, member, server).page.goto("/")
    expect(person.page.locator("#online")).to_contain_text(member.name)
    return member


def test_a_challenge_is_in_the_title_and_can_be_answered_during_a_quick_match(visit, server):
    ann, rival = visit(**PHONE), Visitor(server).register()
    in_lobby(ann, server)
    ann.page.get_by_role("button", name="Quick match").click()
    ann.page.get_by_role("button", name="10+5 Renju").click()
    expect(ann.button("Stop looking")).to_be_visible()
    rival.socket("/ws/lobby/").send("challenge", to=ann.name)
    expect(ann.page).to_have_title(re.compile("challenges you"))
    ann.press("Accept")
    expect(ann.page.locator(".players")).to_contain_text(rival.name)


def test_a_host_hears_of_the_friend_and_is_asked_before_a_second_invitation(visit, server):
    ann, friend = visit(), Visitor(server).register()
    page = ann.page
    in_lobby(ann, server)
    ann.press("Invite a friend")
    ann.press("Make the table")
    expect(page.locator("#invitation")).to_be_visible()
    first = page.url
    page.goto("/")
    seat = friend.join(first.split("/")[-2])
    seat.send("sit", seat="white")
    expect(page.locator("#tray")).to_contain_text(f"{friend.name} is waiting at your table")
    expect(page).to_have_title(re.compile("is waiting"))
    ann.press("Later")
    expect(page.locator("#tray")).to_be_empty()

    for answer in ("Go to that table", "Give up the seat"):
        ann.press("Invite a friend")
        ann.press("Make the table")
        expect(page.locator("#confirm-dialog")).to_contain_text(f"{friend.name} is waiting")
        ann.press(answer)
        expect(page.locator("#seat-black")).to_contain_text(ann.name)
        assert (page.url == first) == (answer == "Go to that table")
        page.goto("/")
        expect(page.locator("#online")).to_contain_text(ann.name)


def test_a_game_that_begins_goes_ahead_of_an_empty_table_which_its_owner_closes(visit, server):
    # Earlier tests may have left enough tables to fill the lobby, in which empty ones come last.
    imports = "from django.db.models import F"
    server.shell(
        f"{imports}; Table.objects.filter(closed_at=None).update(closed_at=F('created_at'))"
    )
    ann = visit()
    empty = in_lobby(ann, server).make_table()
    ann.page.reload()
    tile = f".tile:has([href*='{empty}'])"
    expect(ann.page.locator(tile)).to_be_visible()
    duel = Duel(server)
    expect(ann.page.locator(f".tile:has([href*='{duel.table}']) ~ {tile}")).to_be_visible()
    ann.press("Close the table")
    expect(ann.page.locator(f"[href*='{empty}']")).to_have_count(0)


def test_the_way_back_to_a_game_covers_nothing(visit, server):
    ann = visit(**PHONE)
    join_as_black(ann, server)
    ann.page.goto("/")
    link = ann.page.get_by_role("link", name="Back to your game", exact=True).bounding_box()
    assert link["y"] + link["height"] <= ann.page.locator("main").bounding_box()["y"]


def test_a_visitor_is_sent_to_log_in_with_the_reason(visit, server):
    page = visit().page
    rated = Visitor(server).register().make_table(rated=True, private=True)
    for path, name, why in (
        ("/", "Quick match", "quick_match"),
        ("/", "Invite a friend", "invite"),
        (f"/tables/{rated}/", "Sit as black", "rated"),
    ):
        page.goto(path)
        page.get_by_role("button", name=name).click()
        expect(page).to_have_url(re.compile(f"/accounts/login/.*why={why}$"))
