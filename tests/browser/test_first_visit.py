"""Someone who knows only "five in a row", on a phone and with no account."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from games.engine.puzzle_file import shipped
from games.learning.lessons import judging
from games.learning.lessons.course import lessons
from games.rules import Board
from games.rules.forcing import Solver
from games.rules.layout import Layout
from games.rules.shapes import threats_of
from tests.browser.person import PHONE
from tests.support.clients import Visitor


def stones_of(person):
    return person.stones.evaluate_all("nodes => nodes.map(node => node.dataset.point)")


def solve(person, exercise):
    line = ()
    while True:
        point = next(judging.right_points(exercise, line))
        person.play(str(point))
        judgement = judging.judge(exercise, line, point)
        if judgement.verdict == "solved":
            return expect(person.prompt).to_have_text("Solved!")
        line += (point, judgement.line[0])


def solve_puzzle(person, moves):
    row = next(row for row in shipped() if list(row.position.moves) == moves)
    for point in row.solution[::2]:
        person.tap_twice(point)
        expect(person.stone(point)).to_be_visible()


def test_a_lesson_answers_a_wrong_try_and_progress_follows_a_guest_who_registers(visit):
    kid = visit(**PHONE)
    page = kid.page
    page.goto("/")
    expect(page.locator(".hero-board .stone").first).to_be_in_viewport()
    expect(page.locator("#play-now")).to_be_in_viewport(ratio=1)
    kid.photograph("first-home")
    page.get_by_role("link", name="Learn", exact=True).tap()
    page.wait_for_url("**/learn/")
    kid.photograph("first-course")
    page.get_by_role("link", name="Block a three").tap()
    expect(kid.button("Try it")).to_be_visible()
    kid.photograph("first-lesson-begins")
    kid.press("Try it")
    kid.click("a1")
    expect(page.locator("#why")).to_contain_text("a1 leaves an open three unblocked")
    expect(page.locator("#board .shape")).to_have_count(3)
    kid.photograph("first-lesson-wrong")
    for _ in range(3):
        kid.press("Forward one stone")
    expect(page.locator("#why")).to_contain_text("makes five in a row")
    expect(page.locator("#board .imagined")).to_have_count(3)
    kid.button("Try again").dblclick()
    expect(kid.prompt).to_have_text("Your turn")
    kid.press("Hint")
    expect(page.locator("#why")).to_have_text("Look at the marked stones.")
    kid.press("Hint")
    expect(page.locator("#board .advice")).to_have_count(1)
    for exercise in lessons()["block-a-three"].exercises:
        solve(kid, exercise)
        kid.photograph("first-lesson-solved")
        kid.press("Next")
    kid.photograph("first-lesson-done")
    page.get_by_role("link", name="Next: Who is faster?").tap()
    kid.press("Try it")
    for exercise in lessons()["who-is-faster"].exercises[:2]:
        solve(kid, exercise)
        kid.press("Next")

    page.goto("/learn/swap2/")
    kid.press("Try it")
    kid.press("Black")
    expect(page.locator("#why")).to_contain_text("so White plays next")
    kid.press("White")
    expect(kid.prompt).to_have_text("Solved!")

    kid.register()
    page.goto("/learn/")
    expect(page.get_by_role("link", name="Block a three")).to_contain_text("Done")
    expect(page.get_by_role("link", name="Who is faster?")).to_contain_text("2 of 5 solved")


def test_the_daily_puzzle_starts_a_streak_and_a_run_counts_its_lives(visit, server):
    kid = visit(**PHONE, timezone_id="UTC")
    page = kid.page
    page.goto("/")
    page.get_by_role("link", name="Daily puzzle").tap()
    expect(kid.prompt).to_have_text("Your turn")
    kid.photograph("first-daily")
    moves = stones_of(kid)
    corner = next(point for point in ("a1", "o1", "a15", "o15") if point not in moves)
    kid.touch(corner)
    expect(page.locator("#toast")).to_contain_text("Tap the same point again")
    kid.touch(corner)
    expect(kid.prompt).to_have_text("Not that one")
    expect(page.locator("#own-rating")).to_contain_text("(−")
    kid.photograph("first-daily-wrong")
    kid.press("Try again")
    solve_puzzle(kid, moves)
    expect(page.locator("#streak")).to_have_text("1")
    kid.photograph("first-daily-solved")
    assert Visitor(server).get("puzzles/daily/")["moves"]
    page.goto("/puzzles/")
    expect(page.locator(".hero-board")).to_contain_text("1 day in a row")
    kid.photograph("first-puzzles")

    page.get_by_role("link", name="Timed run").tap()
    kid.press("Start a run")
    expect(page.locator("#board .playable")).to_be_visible()
    solve_puzzle(kid, stones_of(kid))
    expect(page.locator("#run-solved")).to_have_text("Solved: 1")
    page.reload()
    kid.photograph("first-run")
    for lives in (2, 1, 0):
        expect(kid.prompt).to_have_text("Your turn")
        kid.tap_twice(next(p for p in ("a1", "o1", "a15", "o15") if p not in stones_of(kid)))
        expect(page.locator("#run-lives")).to_have_text(f"Lives: {lives}")
    expect(kid.prompt).to_have_text("The run is over")
    expect(page.locator("#why")).to_have_text("You solved 1. Your best is 1.")
    expect(page.locator("#run-puzzles a")).to_have_count(4)
    kid.photograph("first-run-over")


def play_the_computer(person, choose):
    """Until the game ends, or `choose` has no move."""
    while True:
        expect(person.prompt).to_have_text(re.compile("Your turn|won|beaten|Draw"))
        board = Board()
        for move in stones_of(person):
            board.play(move)
        if board.outcome or (point := choose(board)) is None:
            return board
        person.tap_twice(str(point))
        expect(person.stone(str(point))).to_be_visible()
        board.play(point)
        if not board.outcome:
            expect(person.stones).to_have_count(len(board.moves) + 1)


def test_the_first_rung_is_beaten_and_the_game_is_shared(visit):
    from games.engine.player import Turn, choose_action

    def well(board):
        moves = [str(move) for move in board.moves]
        return choose_action(Turn("freestyle", 15, "free", moves, 5, 1))

    kid = visit(**PHONE)
    page = kid.page
    page.goto("/")
    page.locator("#play-now").tap()
    expect(page.locator("#seat-white")).to_contain_text("Chick")
    assert play_the_computer(kid, well).outcome.winner == "black"
    kid.photograph("first-won")
    kid.press("Share")
    picture = page.locator("#share-dialog img")
    expect(picture).to_have_js_property("naturalWidth", 660)
    kid.photograph("first-share")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save animation").tap()
    frames = Image.open(io.BytesIO(saved.value.path().read_bytes())).n_frames
    assert frames == kid.stones.count() + 1
    kid.press("Close")
    page.get_by_role("link", name="Next level").tap()
    expect(page.get_by_role("button", name="Chick")).to_contain_text("Beaten")
    expect(page.locator("#play-now")).to_contain_text("Rabbit")
    kid.photograph("first-ladder")


def test_the_coach_warns_of_a_three_and_the_review_says_why_the_game_was_lost(visit):
    def far_away(board):
        edge = ("a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15", "d1", "l15", "a4", "o12", "l1")
        return next(point for point in edge if board.stone_at(point) is None)

    def until_a_threat(board):
        return None if threats_of(Layout.of(board), board.turn.other) else far_away(board)

    # The computer plays at random: in one game of fifty its first threat is a four or two threes.
    for _ in range(5):
        kid = visit(**PHONE)
        page = kid.page
        page.goto("/ladder/")
        page.get_by_role("button", name="Panda").tap()
        kid.press("Coach")
        page.locator("#confirm-yes:not([aria-disabled])").tap()
        expect(page.locator("#prompt-detail")).to_have_text("Coach: No direct threat.")
        board = play_the_computer(kid, until_a_threat)
        if [len(shape.stones) for shape in threats_of(Layout.of(board), board.turn.other)] == [3]:
            break
    expect(page.locator("#prompt-detail")).to_contain_text("Block it, or it becomes an open four")
    expect(page.locator("#board .shape")).to_have_count(3)
    kid.photograph("first-coach")
    kid.press("Hint")
    expect(page.locator("#prompt-detail")).to_contain_text(re.compile("Hint: .* stops an? "))
    assert Solver(Layout.of(board), 100).win(board.turn.other, 2)
    play_the_computer(kid, far_away)

    page.get_by_role("link", name="Review").tap()
    expect(page.locator("#why")).to_contain_text("Find a better move")
    expect(page.locator("#review-summary")).to_be_hidden()
    kid.press(f"Move {len(board.moves) + 1}")
    kid.photograph("first-review-asks")
    kid.tap_twice(str(threats_of(Layout.of(board), board.turn.other)[0].points[0]))
    expect(page.locator("#why")).to_contain_text(re.compile("Yes, |is not enough"))
    kid.press(f"Move {len(board.moves) + 1}")
    kid.press("Tell me")
    expect(page.locator("#why")).to_contain_text("three unblocked, so White can make an open four")
    kid.photograph("first-review-tells")
    kid.press("The better move")
    expect(page.locator("#board .advice")).to_have_count(1)
    while kid.button("Next moment").is_visible():
        kid.press("Next moment")
        kid.press("Tell me")
    kid.press("How it ended")
    expect(page.locator("#why")).to_contain_text("White made an open four")
    expect(page.locator("#review-summary")).to_be_visible()

    page.get_by_label("Account").tap()
    page.get_by_role("link", name="Profile").tap()
    expect(page.locator("#habits")).to_contain_text("Left an open three unblocked")
    expect(page.locator(".figures dd").first).to_have_text("0")
    kid.photograph("first-profile")
    page.get_by_role("link", name="Lesson: Block a three").tap()
    expect(page.locator("#begins-heading")).to_have_text("6. Block a three")
