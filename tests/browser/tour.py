"""Every page and dialog of the site, in any language, with the longest names that it allows."""

import uuid
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.clients import Duel
from tests.support.engine_jobs import CARELESS
from tests.support.programs import eventually
from tests.support.slow import begin_by_socket

CLOCK = {"initial": 3600, "increment": 5, "per_move": 600}
CONTACT = "五子棋社\n\n请写信到club@example.org，或看 https://example.org/" + "notices/" * 12
RECORD = (
    "(;GM[4]SZ[15]PB[张三]PW[Ann]EV[Club night]DT[2024-05-01];B[hh];W[ig];B[hi]C[黑棋先手。])"
    "(;GM[4]SZ[15];B[hh];W[hh])(;GM[4]SZ[15];B[hh];W[ii])"
)


def longest_name(stem):
    return (stem * 30)[:24] + uuid.uuid4().hex[:6]


def tour(visit, server, locale="en", **options):
    """Yields a name and the Person who is looking at that state. `options` go to the browser."""
    return iter(Tour(visit(server, locale=locale, **options), server))


class Tour:
    def __init__(self, person, server):
        self.person, self.page, self.server = person, person.page, server

    def __iter__(self):
        names = longest_name("五子棋高手"), longest_name("Wolfgang")
        self.duel = Duel(self.server, names=names, rated=True, clock=CLOCK)
        self.host, self.rival = self.duel.people
        parts = (self.table, self.learning, self.lists, self.lobby, self.account, self.imports)
        for part in (
            *parts,
            self.taraguchi,
            self.soosyrv,
            self.slow_game,
            self.study,
            self.tournament,
            self.embeds,
            self.classes,
            self.visitor,
        ):
            for name in part():
                self.page.wait_for_load_state()
                expect(self.page.locator(":is(.guarded, #voice *)[aria-disabled]")).to_have_count(0)
                yield name, self.person

    def become(self, visitor):
        self.page.goto("about:blank")
        self.page.context.clear_cookies(name="sessionid")
        if visitor:
            cookie = {"name": "sessionid", "value": visitor.http.cookies["sessionid"]}
            self.page.context.add_cookies([{**cookie, "url": self.server.url}])

    def see(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def go(self, path, selector="main"):
        self.page.goto(path)
        self.see(selector)

    def click(self, selector, then):
        self.page.locator(selector).first.click()
        self.see(then)

    def dialog(self, name, opener):
        self.click(opener, "dialog[open]")
        yield name
        self.page.keyboard.press("Escape")

    def table(self):
        duel, (*moves, winning) = self.duel, CARELESS.split()
        self.become(self.host)
        duel.play(moves)
        self.go(f"/tables/{duel.table}/", "#board .playable")
        duel.white.send("chat", text="你好！" + "Good-luck-" * 8)
        self.see("#chat-log bdi")
        yield "table-playing"
        duel.white.send("offer", kind="draw")
        self.see(".prompt.urgent")
        yield "table-offer"
        yield from self.dialog("dialog-resign", "#resign")
        yield from self.dialog("dialog-report-line", "#chat-log button")
        duel.white.send("call")
        self.see("#voice[data-phase=incoming]")
        yield "table-called"
        yield from self.dialog("dialog-microphone", "#voice-first")
        duel.play(winning)
        self.see("#prompt-buttons a")
        yield "table-result"

    def learning(self):
        self.go(f"/games/{self.duel.game['id']}/", "#start-review")
        yield "learning-replay"
        self.page.locator("#start-review").click()
        expect(self.page.locator("#review-result")).to_be_visible()
        self.click("#tell-me", "#next-moment")
        yield "learning-review"
        yield from self.dialog("dialog-share", "#share")
        self.go("/analysis/?rule=renju&moves=h8a1h9a3i10a5j10a7", "#board .stone")
        self.page.locator("#prefer-lines").check()
        self.see("#lines li")
        yield "learning-analysis"
        self.go(f"/explorer/?moves={''.join(CARELESS.split()[:2])}", "#explored-moves button")
        yield "learning-explorer"
        self.go("/analysis/?moves=h8h8")
        yield "analysis-refused"
        self.go("/puzzles/")
        yield "puzzles"
        self.go("/puzzles/next/hard/", "#board .playable")
        yield "learning-puzzle"
        self.go("/puzzles/daily/", "#board .playable")
        self.click("#give-up", "#line-forward")
        yield "learning-daily"
        self.go("/puzzles/run/")
        self.click("#start-run", "#board .playable")
        yield "learning-run"
        self.go("/learn/")
        yield "course"
        self.go("/learn/forbidden-threes/", "#board .stone")
        yield "lesson-begins"
        self.page.keyboard.press("Escape")
        yield "learning-lesson"
        self.go("/ladder/")
        yield "ladder"

    def lists(self):
        for name, path in {
            "games": f"/games/?player={self.host.name}",
            "games-none": "/games/?player=nobody-at-all",
            "leaderboard": "/leaderboard/",
            "guide": "/how-to-play/",
            "profile-own": f"/players/{self.host.name}/",
            "report": f"/players/{self.rival.name}/report/",
            "profile": f"/players/{self.rival.name}/",
        }.items():
            self.go(path)
            yield name
        yield from self.dialog("dialog-challenge", "[data-challenge]")

    def lobby(self):
        rival = self.rival.socket("/ws/lobby/")
        self.go("/", ".tile")
        rival.send("chat", text="有人下棋吗？Anyone for a game?")
        self.see("#chat-log bdi")
        yield "lobby"
        for name in ("table", "computer", "one-screen", "match"):
            yield from self.dialog(f"dialog-{name}", f"[data-opens={name}-dialog]")
        self.click("[data-opens=match-dialog]", "#presets")
        yield from self.dialog("dialog-seek", "[data-opens=seek-dialog]")
        self.click("[data-opens=match-dialog]", "#presets")
        self.click("#presets button", "#waiting-dialog")
        yield "dialog-waiting"
        self.page.locator("#waiting-dialog [data-closes]").click()
        self.click(".account-menu summary", ".account-menu .card")
        yield "menu-account"
        self.page.keyboard.press("Escape")
        if self.page.locator(".site-menu").is_visible():
            self.click(".site-menu summary", ".site-menu .card")
            yield "menu-site"
            self.page.keyboard.press("Escape")
        rival.send("challenge", to=self.host.name)
        self.see("#tray .card")
        yield "challenged"
        self.page.locator("#tray button").last.click()
        expect(self.page.locator("#tray .card")).to_have_count(0)

    def account(self):
        self.go(f"/players/{self.rival.name}/")
        self.click("[action$='/block/'] button:not([type], [formaction])", "[action$='/unblock/']")
        yield "profile-blocked"
        self.go("/accounts/settings/")
        self.page.locator("[name=purpose]").fill("我的机器人")
        self.click(".make-token button", "#new-token")
        yield "settings-token"
        self.go("/accounts/settings/")
        yield "settings"
        self.click("#blocks button", "#blocks .hint")
        self.go("/accounts/settings/delete/")
        yield "delete-account"
        self.go("/accounts/password/")
        yield "password"

    def imports(self):
        self.go("/import/")
        yield "import"
        self.page.locator("textarea").fill(RECORD)
        self.click("main form .primary", "#import-report")
        yield "import-report"
        self.go("/imports/")
        yield "imported-games"
        self.click("main a:has-text('张三')", "#comment")
        yield "learning-imported"
        self.go("/import/")
        games = "".join(f"(;GM[4]SZ[15]PB[{n}];B[hh];W[ig]C[{'x' * 100}])" for n in range(1000))
        file = {
            "name": "很长的名字" * 8 + ".sgf",
            "mimeType": "text/plain",
            "buffer": games.encode(),
        }
        self.page.locator("[name=file]").set_input_files(file)
        # Unanswered, so that the page stays however soon the import ends.
        self.page.route("**/progress/", lambda route: None)
        self.click("main form .primary", "#import-progress")
        yield "import-progress"

    def open_table(self, opening):
        duel = self.duel
        duel.white.send("leave")
        table = self.host.make_table(rule="renju", opening=opening, private=True, clock=CLOCK)
        duel.table, duel.black, duel.white = table, self.host.join(table), self.rival.join(table)
        self.go(f"/tables/{table}/", "#seat-black button")

    def choose(self, socket, colour):
        turn = self.duel.game["turn_id"]
        socket.send("choose", colour=colour, turn_id=turn)
        self.duel.both_see(lambda game: game["turn_id"] > turn)

    def end_game(self):
        self.duel.white.send("resign")
        self.duel.both_see(lambda game: game["result"])

    def taraguchi(self):
        duel = self.duel
        self.open_table("taraguchi10")
        yield "table-empty"
        self.click("#seat-black button", "#invitation")
        yield "table-invitation"
        duel.white.send("sit", seat="white")
        duel.start()
        for point, colour in (("h8", "white"), ("h9", "black"), ("i8", "white")):
            duel.play(point)
            self.choose(getattr(duel, colour), colour)
        duel.play("i9")
        self.see("#prompt-buttons :nth-child(3)")
        yield "table-choice"
        self.click("#prompt-buttons :nth-child(3)", "#board .playable")
        yield "table-fifth-moves"
        self.end_game()

    def soosyrv(self):
        duel = self.duel
        self.open_table("soosyrv8")
        duel.black.send("sit", seat="black")
        duel.white.send("sit", seat="white")
        duel.start()
        duel.play("h8 h9 j10")
        self.choose(duel.white, "black")
        duel.play("g8")
        self.see("#prompt-buttons :nth-child(8)")
        yield "table-declare"
        self.end_game()

    def slow_game(self):
        table = begin_by_socket(self.host, self.rival, days=14)
        self.go(f"/tables/{table}/", "#board .playable")
        self.click("#board", ".prompt.urgent")
        yield "table-slow"
        self.click("#prompt-buttons .primary:not([aria-disabled])", "#board .stone")
        self.click("#to-plan", "#plan-advice")
        yield "learning-plan"
        self.rival.socket("/ws/lobby/?feed=0").send(
            "challenge", to=self.host.name, clock={"days": 1}
        )
        self.go("/my-games/", "#challenges")
        yield "my-games"
        for name, path in {
            "inbox": "/inbox/",
            "people": f"/people/?name={self.rival.name}",
            "mail": "/mail/",
            "mail-confirm": "/mail/confirm/damaged/",
            "mail-unsubscribe": "/mail/unsubscribe/damaged/",
        }.items():
            self.go(path)
            yield name

    def study(self):
        self.go("/editor/?black=h8h9&white=i9", "#board .stone")
        yield "editor"
        self.go("/studies/new/")
        file = {"name": "定式" * 20 + ".sgf", "mimeType": "text/plain", "buffer": RECORD.encode()}
        self.page.locator("[name=file]").set_input_files(file)
        yield "study-new"
        self.click("main form .primary", ".samples")
        yield "study-imported"
        self.click("main .primary", "#next-moves button")
        yield "study"
        path = self.study_path = urlsplit(self.page.url).path
        self.click("#chapter-settings", "[name=is_exercise]")
        yield "study-chapter"
        for name, page in {
            "settings": f"{path}settings/",
            "results": f"{path}results/",
            "list": "/studies/",
        }.items():
            self.go(page)
            yield f"study-{name}"

    def tournament(self):
        self.go("/tournaments/new/")
        self.page.locator("[name=name]").fill("周五棋社之夜" * 10)
        self.page.locator("main summary").click()
        yield "tournament-form"
        self.click("main form .primary", "[value=join]")
        path = self.event_path = urlsplit(self.page.url).path
        self.rival.post(f"{path[1:]}join/", None)
        self.click("[value=join]", "[value=start]")
        yield "tournament-open"
        self.go(f"{path}edit/")
        yield "tournament-settings"
        self.go(path)
        self.click("[value=start]", "#event-bar")
        self.see("#seat-black .clock")
        yield "table-tournament"
        self.go(path, "#boards .board")
        yield "tournament-running"
        self.go(f"{path}manage/")
        self.page.locator("[name=pairing]").select_option(index=1)
        yield "tournament-manage"
        self.click("[value=correct]", ".banner.success")
        self.host.submit(f"{path}manage/", action="end")
        for name, (page, part) in {
            "tournament-over": (path, "#podium li"),
            "crosstable": (f"{path}crosstable/", "main"),
            "tournament-player": (f"{path}players/{self.rival.name}/", "main"),
            "projector": (f"{path}screen/", "#podium li"),
            "tournaments": ("/tournaments/", "main"),
        }.items():
            self.go(page, part)
            yield name

    def embeds(self):
        self.go(f"{self.study_path}settings/")
        self.page.locator("[name=visibility]").select_option("link")
        self.click("form:has([name=visibility]) button", ".banner.success")
        self.go(self.study_path)
        yield from self.dialog("dialog-embed", "#embed")
        for name, (path, part) in {
            "game": (f"/games/{self.duel.game['id']}/", "#board .stone"),
            "table": (f"/tables/{self.duel.table}/", "#board .stone"),
            "study": (self.study_path, "#board .playable"),
            "puzzle": ("/puzzles/daily/", "#board .playable"),
            "standings": (self.event_path, "#standings tr"),
        }.items():
            self.go(f"/embed{path}", part)
            yield f"embed-{name}"

    def classes(self):
        self.server.shell(
            f"User.objects.filter(username='{self.host.name}').update(is_staff=True);"
            f"SiteSettings(contact={CONTACT!r}).save()"
        )
        self.go("/accounts/classes/new/")
        self.page.locator("[name=class_name]").fill("三年级二班")
        self.page.locator("[name=names]").fill(self.rival.name)
        self.click("main form .primary", ".name-problems")
        yield "class-refused"
        self.page.locator("[name=names]").fill(longest_name("欧阳"))
        self.click("main form .primary", "main [role=status]")
        self.click("main form .primary", ".slips")
        yield "slips"
        self.go("/accounts/classes/")
        yield "classes"

    def visitor(self):
        self.become(None)
        eventually(lambda: self.page.request.get("/site/contact/").ok, "the page of contacts")
        for name, path in {
            "contact": "/site/contact/",
            "lobby-visitor": "/",
            "register": "/accounts/register/",
            "reset": "/accounts/reset/",
            "reset-expired": "/accounts/reset/MQ/expired/",
            "not-found": "/no-such-page/",
            "login": "/accounts/login/",
        }.items():
            self.go(path)
            yield name
        # Other tests share this server.
        self.server.shell("SiteSettings.objects.all().delete()")
        self.page.locator("[name=username]").fill(self.host.name)
        self.page.locator("[name=password]").fill("wrong")
        self.click("main form .primary", ".form-error")
        yield "login-refused"
        self.go("/")
        self.click("#play-now", "#board .playable")
        yield "table-computer"
