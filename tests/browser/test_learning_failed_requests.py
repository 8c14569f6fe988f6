"""Requests and answers that are lost, on the pages for reviews, analysis and puzzles."""

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.engine_jobs import CARELESS

UNREACHABLE = "The server cannot be reached. Try again."
STILL_TRYING = "No answer from the server. Still trying…"


def lose_the_answer(route):
    route.fetch()
    route.abort()


def import_game(person, moves):
    person.page.goto("/import/")
    person.page.locator("textarea").fill(moves)
    person.press("Import")
    expect(person.button("Review this game")).to_be_visible()


def test_requests_share_retry_and_tell_failures_apart(visit):
    page = visit().page
    page.goto("/puzzles/")
    seen = []

    def answer(route):
        seen.append(route.request.method)
        status = int(route.request.url.rpartition("/")[2])
        route.fulfill(status=status, body="{}" if status == 200 else "<html>")

    page.route("**/probe/*", answer)
    script = """async ([status, content, times]) => {
        const { send } = await import("/static/js/lib/requests.js");
        const once = () => send(`/probe/${status}`, content).then(() => "ok", (e) => e.kind);
        return (await Promise.all(Array.from({ length: times }, once)))[0];
    }"""
    for status, content, kind, methods in [
        (200, {"json": {}}, "ok", ["POST"]),
        (503, {"json": {}}, "busy", ["POST"]),
        (503, {}, "busy", ["GET"] * 3),
        (500, {}, "broken", ["GET"]),
        (404, {}, "gone", ["GET"]),
        (401, {}, "logged_out", ["GET"]),
        (403, {"fields": {}}, "refused", ["POST"]),
    ]:
        seen.clear()
        assert (page.evaluate(script, [status, content, 2]), seen) == (kind, methods)


def test_a_puzzle_from_an_import_survives_lost_requests_and_a_second_tab(visit):
    ann = visit(**PHONE).register()
    page = ann.page
    page.evaluate("localStorage.setItem('confirm', 'false')")
    import_game(ann, " ".join(CARELESS.split()[:7]))
    ann.press("Review this game")
    expect(page.locator("#review-summary")).to_contain_text("This record has no result.")
    page.locator("#move-list .missed_win").click()
    expect(page.locator("#play-from")).to_contain_text("You play Black")
    page.goto("/puzzles/next/missed/")

    # Lost on its way out, or the engine could have the answer ready before the second try.
    page.route("**/try/", lambda route: route.abort(), times=1)
    ann.click("k8")
    expect(page.locator("#why")).to_have_text(UNREACHABLE)
    page.route("**/answers/**", lose_the_answer)
    ann.click("k8")
    expect(ann.prompt).to_have_text(STILL_TRYING)
    page.unroute_all(behavior="wait")
    expect(ann.prompt).to_have_text("Right. Keep going.")

    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Show the answer").click()
    expect(other.locator("#prompt-text")).to_have_text("The answer")
    other.close()

    last = "g8" if ann.stone("l8").count() else "l8"
    page.route("**/try/", lose_the_answer, times=1)
    ann.click(last)
    expect(page.locator("#why")).to_have_text(UNREACHABLE)
    ann.click(last)
    expect(ann.prompt).to_have_text("Solved!")


def test_waiting_for_a_review_ends_when_the_import_is_deleted(visit):
    ann = visit().with_account()
    import_game(ann, CARELESS)
    page, held = ann.page, []
    page.route(
        "**/review/", lambda r: held.append(r) if r.request.method == "GET" else r.fallback()
    )
    with page.expect_request(lambda request: request.method == "GET" and "/review/" in request.url):
        ann.press("Review this game")
    ann.post(f"{page.url}delete/")
    held[0].continue_()
    expect(page.locator("#review-problem")).to_have_text("This game has been deleted.")
    expect(page.locator("#review-progress")).to_be_hidden()


def test_the_analysis_board_recovers_and_says_whose_chances_it_shows(visit):
    ann = visit()
    page = ann.page
    page.goto("/analysis/?size=19&moves=h8i9")
    page.route("**/rulings/**", lambda route: route.abort())
    ann.press("Previous move")
    expect(page.locator("#engine-status")).to_have_text(STILL_TRYING)
    page.unroute("**/rulings/**")
    expect(page.locator("#play-from")).to_contain_text("You play White")
    page.get_by_label("Best lines").check()
    expect(page.locator("#lines strong").first).to_contain_text("White: ")
    page.get_by_label("Rules").select_option("renju")
    expect(page.locator("#new-size option")).to_have_text(["15×15"])


def test_a_review_that_was_given_up_says_so_and_can_be_asked_for_again(visit):
    ann = visit().with_account()
    import_game(ann, "h8 i9")
    ann.page.route("**/review/", lambda route: route.fulfill(json={"status": "failed"}), times=1)
    ann.page.reload()
    expect(ann.page.locator("#review-problem")).to_contain_text("The review stopped")
    ann.press("Review this game")
    expect(ann.page.locator("#review-summary")).to_be_visible()
    expect(ann.page.locator("#review-problem")).to_be_hidden()
