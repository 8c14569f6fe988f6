import re

from playwright.sync_api import expect

from tests.browser.person import alternate, seat_and_start
from tests.support.programs import free_port
from tests.support.server import Server

MARKUP = "<img src=x onerror=alert(1)> 你好"


def test_two_play_while_a_third_watches_and_the_game_is_kept(visit):
    ann, ming, carol = visit().register("ann"), visit().register("小明"), visit().register("carol")

    ann.page.get_by_role("button", name="New table").click()
    ann.page.locator("#table-dialog").get_by_label("Clock").select_option("5 min + 3 s")
    ann.photograph("new-table")
    ann.press("Make the table")
    ann.press("Sit as black")
    ming.page.locator(".tile", has_text=ann.name).get_by_role("link", name="Sit as white").click()
    ann.press("Start")
    expect(ming.prompt).to_have_text(f"{ann.name} is ready")
    ming.press("Start")
    expect(ann.page).to_have_title(re.compile("Your turn"))

    alternate(ann, ming, "h8 i9 h9 a1")
    tile = carol.page.locator(".tile", has_text=ann.name)
    expect(tile.locator(".stone")).to_have_count(4)
    expect(carol.page.locator("#online li", has_text=ann.name)).to_contain_text("Playing")
    carol.photograph("lobby")
    tile.get_by_role("link", name="Watch").click()
    expect(carol.stones).to_have_count(4)

    fixed = [ann.page.locator("#board"), ann.button("Resign")]
    boxes = [part.bounding_box() for part in fixed]
    ming.press("Takeback")
    expect(ann.prompt).to_have_text(f"{ming.name} asks for a takeback")
    assert [part.bounding_box() for part in fixed] == boxes
    ann.photograph("offer")
    ann.press("Accept")
    expect(carol.stones).to_have_count(3)

    carol.say("block at h10")
    ming.say(MARKUP)
    for person in (ann, carol):
        expect(person.page.get_by_role("log")).to_contain_text(MARKUP)
    expect(carol.page.get_by_role("log")).to_contain_text("block at h10")
    expect(ming.page.get_by_role("log")).not_to_contain_text("block at h10")

    carol.press("Previous move")
    alternate(ming, ann, "i8 h10 i7 h11 h12 h7")
    expect(ming.page.get_by_role("log")).to_contain_text("block at h10")
    expect(carol.prompt).to_have_text(f"{ann.name} won")
    expect(carol.stones).to_have_count(2)
    carol.press("Latest position")
    expect(carol.page.locator(".winning-line")).to_have_count(1)
    ann.photograph("won")

    ann.press("Rematch")
    ming.press("Rematch")
    expect(ming.prompt).to_have_text("Your turn")

    carol.page.get_by_role("link", name="Games", exact=True).click()
    carol.photograph("games")
    carol.page.get_by_role("link", name=ann.name).click()
    expect(carol.stones).to_have_count(9)
    carol.page.keyboard.press("ArrowLeft")
    expect(carol.stones).to_have_count(8)
    carol.page.get_by_role("button", name="3 h9").click()
    carol.press("Next move")
    carol.page.get_by_label("Move numbers").check()
    expect(carol.page.locator("#board .number")).to_have_text(["1", "2", "3", "4"])
    carol.photograph("replay")

    games = carol.page.request.get("/api/v1/games/", params={"player": ming.name}).json()["results"]
    assert [" ".join(game["moves"]) for game in games] == ["h8 i9 h9 i8 h10 i7 h11 h12 h7"]
    carol.page.get_by_role("link", name=ann.name).click()
    expect(carol.page.locator(".figures dd")).to_have_text(["1", "1", "0", "0"])
    carol.photograph("profile")


def test_the_computer_grants_a_takeback_and_its_game_is_resumed(visit):
    dan = visit().with_account("dan")
    dan.page.goto("/ladder/")
    dan.page.get_by_role("button", name="Rabbit").click()
    dan.play("h8")
    expect(dan.stones).to_have_count(2)
    dan.press("Takeback")
    expect(dan.stones).to_have_count(0)
    dan.play("a1")

    dan.page.goto("/")
    dan.page.get_by_role("link", name="Resume the game").click()
    for point in ("a15", "o15", "o1", "a8", "o8", "h1", "h15", "c15", "m15"):
        expect(dan.prompt).to_have_text(re.compile("Your turn|won"))
        if "won" in dan.prompt.inner_text():
            break
        if not dan.stone(point).count():
            dan.play(point)
    expect(dan.prompt).to_have_text("Rabbit won")


def test_a_stronger_level_is_chosen_gives_hints_and_is_remembered(visit):
    eve = visit().register("eve")
    eve.press("Computer game options")
    eve.page.get_by_label("Level").select_option("8")
    eve.press("Start the game")
    eve.play("h8")
    expect(eve.prompt).to_have_text("The computer is thinking…")
    eve.press("Hint")
    advised = eve.page.locator("#board .advice").get_attribute("data-point")
    eve.photograph("hint")
    eve.play(advised)
    expect(eve.page.locator("#board .advice")).to_have_count(0)
    eve.page.goto("/")
    expect(eve.page.locator("#resume")).to_contain_text("Level 8")
    eve.press("New game")
    expect(eve.page.get_by_label("Level")).to_have_value("8")


def test_browsers_carry_on_unaided_after_the_server_is_killed(visit, tmp_path):
    with Server(tmp_path, port=free_port()) as site:
        ann, bob = visit(site).with_account(), visit(site).with_account()
        seat_and_start(ann, bob, clock={"initial": 600})
        alternate(ann, bob, "h8 a1 h9 a2")
        site.kill()
        expect(ann.prompt).to_have_text("Reconnecting…")
        ann.click("h10")
        site.start()
        expect(bob.stones).to_have_count(5)
        alternate(bob, ann, "a3 h11 a4 h12")
        expect(bob.prompt).to_have_text(f"{ann.name} won")
        game = bob.page.request.get("/api/v1/games/").json()["results"][0]
        assert " ".join(game["moves"]) == "h8 a1 h9 a2 h10 a3 h11 a4 h12"
