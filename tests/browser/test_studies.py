import re

from playwright.sync_api import expect

from games.records.renlib_writing import write_library
from games.records.tree_reading import read_trees
from tests.browser.person import PHONE
from tests.browser.seating import log_in
from tests.support.clients import Visitor
from tests.support.programs import eventually

SGF = "(;GM[4]SZ[15];B[hh]C[天元](;W[hg]LB[ig:A];B[ig]C[花月，黑棋必胜。])(;W[ig]C[斜止开局]))"


def test_a_coach_imports_adds_presents_sets_an_exercise_and_exports(visit, server):
    coach = log_in(visit(), Visitor(server).register(), server)
    pupil = log_in(visit(**PHONE), Visitor(server).register(), server)
    page, comment = coach.page, coach.page.locator("#comment-field")
    data = write_library(read_trees(SGF.encode()).trees, "gb18030").data
    page.goto("/studies/new/")
    page.locator("[name=file]").set_input_files(
        {"name": "花月.lib", "mimeType": "a/b", "buffer": data}
    )
    page.get_by_label("Rule set").select_option("renju")
    coach.press("Make the chapter")
    expect(page.locator(".samples")).to_contain_text("花月，黑棋必胜。")
    coach.follow("Open the study")
    coach.play("h8")
    coach.play("h9")
    expect(page.locator("#board .label")).to_have_text("A")
    for point in ("i9", "g7", "i8", "a1"):
        coach.play(point)
    coach.press("Undo")
    expect(coach.stones).to_have_count(5)
    comment.fill("做棋")
    expect(page.locator("#comment-state")).to_have_text("Saved")
    page.get_by_label("Triangle").check()
    coach.click("h8")
    expect(page.locator("#board .mark")).to_have_count(1)
    coach.press("Delete move")
    expect(coach.stones).to_have_count(4)
    coach.press("Undo")
    expect(comment).to_have_value("做棋")
    coach.photograph("study-editing")

    coach.follow("Share and arrange")
    page.get_by_label("Names").fill(pupil.name)
    coach.press("Share with them")
    expect(page.locator("#members")).to_contain_text(pupil.name)
    coach.follow("Back to the board")
    pupil.page.goto("/inbox/")
    pupil.page.get_by_text("shared the study").click()
    coach.play("h8")
    coach.press("Present")
    expect(pupil.page.locator("#comment")).to_have_text("天元")
    coach.play("h9")
    expect(pupil.stones).to_have_count(2)
    pupil.photograph("study-following")
    pupil.press("First position")
    pupil.press("Follow their board")
    expect(pupil.stones).to_have_count(2)
    coach.press("Stop presenting")
    expect(pupil.page.locator("#presenting")).to_be_hidden()

    with page.expect_download() as download:
        page.locator("#chapter-lib").click()
    [tree] = read_trees(download.value.path().read_bytes(), "a.lib").trees
    assert [node.comment for node in tree.main_line() if node.comment] == [
        "天元",
        "花月，黑棋必胜。",
        "做棋",
    ]

    coach.follow("New chapter from here")
    page.get_by_label("Name of the chapter").fill("作业")
    page.get_by_label("An exercise").check()
    coach.press("Make the chapter")
    pupil.page.get_by_label("Chapter", exact=True).select_option(label="作业 (Exercise)")
    task = pupil.page.locator("#task")
    expect(task).to_have_text("Find the best move for black.")
    expect(pupil.page.locator("#board :is(.next, .label)")).to_have_count(0)
    for point, said in (("a1", "a1 is not the move"), ("i9", "Right"), ("i8", "Solved!")):
        pupil.tap_twice(point)
        expect(task).to_contain_text(said)
    pupil.photograph("study-solved")
    coach.follow("Who has solved the exercises")
    expect(page.locator(".rows li")).to_contain_text(["1 wrong move"])
    expect(page.locator(".rows .present")).to_contain_text("Solved")


def test_a_comment_is_undone_and_outlives_its_move_being_deleted_meanwhile(visit, server):
    owner = Visitor(server).register()
    address = owner.submit("/studies/new/?lines=h8h9").headers["location"]
    writer, deleter = (log_in(visit(), owner, server) for _ in range(2))
    field, saved = writer.page.locator("#comment-field"), writer.page.locator("#comment-state")
    writer.page.goto(f"{address}/1")
    for text in ("First", "Second"):
        field.fill(text)
        expect(saved).to_have_text("Saved")
    writer.press("Undo")
    expect(field).to_have_value("")
    field.fill("The parent's")
    expect(saved).to_have_text("Saved")
    writer.play("h9")
    deleter.page.goto(f"{address}/2")
    expect(deleter.stones).to_have_count(2)
    # Held back, so that the deletion comes between the typing and its saving.
    held = []
    writer.page.route(
        "**/2/", lambda r: held.append(r) if r.request.method == "POST" else r.continue_()
    )
    field.fill("Half a sen")
    deleter.press("Delete move")
    expect(field).to_have_value("The parent's")
    writer.page.keyboard.type("tence")
    eventually(lambda: writer.page.evaluate("true") and held)
    held[0].continue_()
    expect(writer.page.locator("#lost-text")).to_have_text("Half a sen")
    expect(field).to_have_value("The parent's")
    writer.page.unroute("**/2/")
    deleter.press("Undo")
    expect(deleter.page.locator("#comment-field")).to_have_value("Half a sen")
    expect(writer.page.locator("#lost-comment")).to_be_hidden()


def test_a_position_is_set_up_turned_shared_and_played(visit):
    person = visit(**PHONE)
    person.page.goto("/editor/")
    for point in ("h8", "h9", "h10", "h11", "h12"):
        person.touch(point)
    expect(person.page.locator("#remark")).to_contain_text("Black already has five")
    expect(person.button("Play the computer")).to_be_disabled()
    person.touch("h12")
    person.page.get_by_label("White", exact=True).check()
    person.touch("h7")
    person.press("Rotate")
    person.press("Shift up")
    person.page.get_by_label("Who moves").select_option("white")
    person.page.reload()
    expect(person.page.locator("#remark")).to_contain_text("Black has 2 stones more")
    person.photograph("editor")
    person.press("Play the computer")
    expect(person.stones).to_have_count(5)
    person.tap_twice("l9")
    expect(person.stones).to_have_count(7)


def test_a_study_is_edited_while_safari_refuses_to_change_the_address(visit, server):
    owner = Visitor(server).register()
    coach = log_in(visit(), owner, server)
    page, comment = coach.page, coach.page.locator("#comment-field")
    page.goto(owner.submit("/studies/new/", name="Openings").headers["Location"])
    coach.play("h8")
    page.evaluate("void (history.replaceState = () => { throw new DOMException('Too many') })")
    coach.play("h9")
    comment.fill("直指")
    expect(page.locator("#comment-state")).to_have_text("Saved")
    address = page.url
    page.evaluate("delete history.replaceState")
    expect(page).not_to_have_url(address)
    page.reload()
    expect(comment).to_have_value("直指")


def test_a_class_ends_up_where_its_coach_is_after_slow_and_failed_requests(visit, server):
    owner = Visitor(server).register()
    address = owner.submit("/studies/new/?lines=h8h9i9").headers["location"]
    coach, pupil, held = log_in(visit(), owner, server), visit(), []
    change = {"action": "change", "name": "Class", "visibility": "link"}
    settings = f"{address.split('#')[0]}settings/"
    seen = re.search(r'name="seen" value="(.*?)"', owner.http.get(settings).text)[1]
    owner.submit(settings, seen=seen, **change)
    coach.page.goto(f"{address}/0")
    pupil.page.goto(address)
    coach.press("Present")
    expect(pupil.page.locator("#presenting")).to_be_visible()

    def hold_each_show(route):
        is_show = "action=show" in (route.request.post_data or "")
        return held.append(route) if is_show else route.continue_()

    def next_show():
        eventually(lambda: coach.page.evaluate("true") and held)
        return held.pop(0)

    coach.page.route("**/chapters/**", hold_each_show)
    steps = (("ArrowRight", 1, "h9"), ("ArrowRight", 2, "i9"), ("ArrowLeft", 1, "h9"))
    for key, stones, next_move in steps:
        coach.page.keyboard.press(key)
        expect(coach.stones).to_have_count(stones)
        expect(coach.page).to_have_url(re.compile(f"/{stones}$"))
        # The stone comes first. The class is told of a move only once the coach has read it.
        expect(coach.page.locator("#next-moves")).to_have_text(next_move)
    for stones in (1, 2):
        next_show().continue_()
        expect(pupil.stones).to_have_count(stones)
    next_show().abort()
    expect(coach.page.locator("#toast")).to_contain_text("cannot be reached")
    next_show().continue_()
    expect(pupil.stones).to_have_count(1)
