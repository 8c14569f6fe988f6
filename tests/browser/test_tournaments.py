"""Club evenings, in Chinese on phones. With GOMOKU_DRILLS=full the Swiss has 24 players."""

import os
import re

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.support.clients import Visitor, unique_name
from tests.support.programs import eventually

PLAYERS = 24 if os.environ.get("GOMOKU_DRILLS") == "full" else 6
CHINESE_PHONE = {**PHONE, "locale": "zh-CN"}
SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张"


def on_a_phone(visit, server, stem):
    visitor, person = Visitor(server).register(unique_name(stem)), visit(**CHINESE_PHONE)
    cookie = {"name": "sessionid", "value": visitor.http.cookies["sessionid"], "url": server.url}
    person.page.context.add_cookies([cookie])
    person.name = visitor.name
    return person


def make_event(organiser, system, **fields):
    page = organiser.page
    page.goto("/tournaments/")
    page.get_by_role("link", name="新建比赛").click()
    page.get_by_label("比赛名称").fill("周五棋社之夜")
    page.get_by_label("赛制").select_option(system)
    organiser.photograph(f"form-{system}")
    page.get_by_text("棋盘、休息时间、积分与破同分").click()
    for name, value in fields.items():
        field = page.locator(f"[name={name}]")
        field.check() if value is True else field.fill(str(value))
    organiser.press("创建比赛")
    expect(page.locator("#stage")).to_have_text("报名中")
    return page.url.rstrip("/").rpartition("/")[2]


def open_projector(visit, event):
    projector = visit(locale="zh-CN", viewport={"width": 1280, "height": 720})
    projector.page.goto(f"/tournaments/{event}/screen/")
    return projector


def pairings(server, event, number):
    path = f"tournaments/{event}/pairings/?round={number}"
    return eventually(lambda: Visitor(server).get(path)["results"], f"round {number}", 60)


def expect_at_board(person, row):
    expect(person.page).to_have_url(re.compile(f"/tables/{row['table']}/$"))


def tap(person, point):
    """On a phone the first tap aims, and the second plays."""
    expect(person.page.locator("#board .playable")).to_be_visible()
    for _ in range(2):
        person.page.touchscreen.tap(*person.spot(point))
    expect(person.stone(point)).to_be_visible()


def begin(people, rows):
    """Every board first, since a first move is due within two minutes."""
    for row in rows:
        for name, point in ((row["opener"], "h8"), (row["second"], "i9")):
            expect_at_board(people[name], row)
            tap(people[name], point)


# The next round may call the page away before anyone has seen the link.
_LED_BACK = """table => !location.pathname.includes(table)
    || document.querySelector("#prompt-buttons a.primary")?.textContent === '返回比赛'"""


def finish(people, row, winner="opener"):
    loser = people[row["second" if winner == "opener" else "opener"]]
    loser.press("认输")
    loser.page.locator("#confirm-yes:not([aria-disabled])").click()
    for name in (row["opener"], row["second"]):
        people[name].page.wait_for_function(_LED_BACK, arg=row["table"])


def play(people, row, winner="opener"):
    begin(people, [row])
    finish(people, row, winner)


def make_class(visit, server, teacher):
    """Returns the pupils, logged in by their slips."""
    server.sql(f"UPDATE accounts_user SET is_teacher = TRUE WHERE username = '{teacher.name}'")
    page, names = (
        teacher.page,
        [f"{surname}小{teacher.name[-2:]}" for surname in SURNAMES[:PLAYERS]],
    )
    page.goto("/accounts/classes/new/")
    page.get_by_label("班级名称").fill("三年级二班")
    page.get_by_label("名单").fill("\n".join(f"{n}. {name}" for n, name in enumerate(names, 1)))
    teacher.press("检查名单")
    teacher.photograph("class-checked")
    teacher.press(f"创建 {PLAYERS} 个账号")
    expect(page.locator(".slips b")).to_have_text(names)
    teacher.photograph("class-slips")
    pupils = {}
    for name, password in zip(names, page.locator(".slips code").all_inner_texts(), strict=True):
        pupil = pupils[name] = visit(**CHINESE_PHONE)
        pupil.page.goto("/accounts/login/?next=/how-to-play/")
        pupil.page.locator("[name=username]").fill(name)
        pupil.page.locator("[name=password]").fill(password)
        pupil.page.locator("main form .primary").click()
        expect(pupil.page.locator(".account-menu")).to_be_visible()
    return pupils


def test_a_swiss_with_a_latecomer_a_no_show_a_withdrawal_and_a_correction(visit, server):
    teacher = on_a_phone(visit, server, "王老师")
    pupils = make_class(visit, server, teacher)
    event = make_event(teacher, "swiss", rounds=3, manual_rounds=True, clock_minutes=60)
    home, projector = f"/tournaments/{event}/", open_projector(visit, event)
    teacher.page.get_by_role("link", name="管理比赛").click()
    teacher.press("添加全班")
    expect(projector.page.locator("#standings tr")).to_have_count(PLAYERS)
    projector.photograph("screen-open")
    absent_name, absent = next(iter(pupils.items()))
    absent.page.goto("about:blank")
    expect(projector.page.locator("#standings tr", has_text="未到")).to_contain_text([absent_name])
    teacher.page.get_by_role("link", name="返回比赛").click()
    teacher.photograph("event-open")
    teacher.press("现在开赛")

    missed, *played = pairings(server, event, 1)
    waiter = pupils[missed["second"]]
    expect(waiter.page.locator("#prompt-detail")).to_contain_text("未到者按弃权处理")
    expect(waiter.page).to_have_title(re.compile("你的对局开始了"))
    expect(waiter.page.locator("#event-bar")).to_contain_text("第 1 轮，共 3 轮")
    waiter.photograph("table-waiting")

    begin(pupils, played)
    expect(projector.page.locator("#boards .stone").nth(1)).to_be_visible()
    projector.photograph("screen-playing")
    teacher.photograph("event-playing")
    for row in played:
        finish(pupils, row)
    latecomer = on_a_phone(visit, server, "迟到")
    latecomer.page.goto(home)
    latecomer.press("报名")
    expect(latecomer.page.locator("#next")).to_have_text("你将从下一轮开始参赛。")
    leaver = pupils[played[0]["second"]]
    leaver.photograph("table-over")
    leaver.page.get_by_role("link", name="返回比赛", exact=True).click()
    leaver.press("退出比赛")
    expect(leaver.button("我回来了")).to_be_visible()
    server.shell(
        "from datetime import timedelta; from django.db.models import F;"
        f"Seat.objects.filter(table='{missed['table']}', awaited=True)"
        ".update(away_since=F('away_since') - timedelta(minutes=2));"
        f"Game.objects.filter(pk='{missed['game']}', ended_at=None)"
        ".update(deadline=F('started_at'))"
    )
    expect(waiter.page.locator("#prompt-detail")).to_contain_text("下一轮由组织者开始")

    teacher.page.get_by_role("link", name="管理比赛").click()
    teacher.page.locator("[name=pairing]").select_option(index=2)
    teacher.page.locator("[name=result]").select_option("draw")
    teacher.photograph("manage")
    teacher.press("确定结果")
    expect(leaver.page.locator("#announcements li").first).to_contain_text(
        f"{teacher.name} 将第 1 轮"
    )
    expect(projector.page.locator("#latest")).to_contain_text("½ : ½")
    expect(pupils[played[0]["opener"]].prompt).to_have_text("组织者判定本局和棋。")
    teacher.page.get_by_role("link", name="返回比赛").click()
    people = {**pupils, latecomer.name: latecomer}
    for number in (2, 3):
        teacher.press("开始下一轮")
        rows = pairings(server, event, number)
        names = {name for row in rows for name in (row["opener"], row["second"])}
        assert (latecomer.name in names, played[0]["second"] in names) == (True, False)
        assert (absent_name in names) == (number == 3)
        if number == 2:
            absent.page.goto(home)
            expect(absent.page.locator("#next")).to_contain_text("你错过了一局")
            absent.photograph("event-paused")
            absent.press("我回来了")
        games = [row for row in rows if row["second"]]
        begin(people, games)
        for row in games:
            finish(people, row, ["opener", "second"][row["board"] % 2])

    best = Visitor(server).get(f"tournaments/{event}/standings/")["results"][0]["username"]
    for viewer in (projector, teacher):
        expect(viewer.page.locator("#podium li").first).to_contain_text(best)
    projector.photograph("screen-podium")
    teacher.photograph("event-podium")
    teacher.page.locator("#standings a").first.click()
    expect(teacher.page.get_by_text("所有对手的积分之和")).to_be_visible()
    teacher.photograph("player-card")
    teacher.page.get_by_role("main").get_by_role("link", name="个人主页").click()
    expect(teacher.page.locator(".events")).to_contain_text("第 1 名")
    projector.page.goto(f"{home}crosstable/")
    projector.page.emulate_media(media="print")
    expect(projector.page.locator(".site-header")).to_be_hidden()
    projector.photograph("crosstable-printed")


def join_all(people, event):
    for person in people.values():
        person.page.goto(f"/tournaments/{event}/")
        person.press("报名")
        expect(person.page.locator("#next")).to_contain_text("已报名")


def test_a_small_swiss_becomes_a_round_robin_and_runs_by_itself(visit, server):
    people = {p.name: p for p in (on_a_phone(visit, server, stem) for stem in "甲乙丙")}
    organiser = next(iter(people.values()))
    event = make_event(organiser, "swiss", break_seconds=3)
    projector = open_projector(visit, event)
    join_all(people, event)
    organiser.press("改为循环赛")
    expect(organiser.page.locator("main header .hint")).to_contain_text("循环赛")
    organiser.press("现在开赛")
    for number in (1, 2, 3):
        play(people, pairings(server, event, number)[0])
    expect(projector.page.locator("#podium li")).to_have_count(3)
    projector.page.goto(f"/tournaments/{event}/crosstable/")
    expect(projector.page.locator(".crosstable .result")).to_have_count(6)
    projector.photograph("crosstable-round-robin")


def test_an_arena_with_a_streak_a_break_and_a_chat(visit, server):
    people = {p.name: p for p in (on_a_phone(visit, server, stem) for stem in "丁戊")}
    champion, other = people.values()
    event = make_event(champion, "arena")
    projector = open_projector(visit, event)
    join_all(people, event)
    other.page.locator("#chat-text").fill("请多指教")
    other.page.keyboard.press("Enter")
    expect(champion.page.locator("#chat-log")).to_contain_text("请多指教")
    champion.press("现在开赛")
    for number in (1, 2, 3):
        (row,) = pairings(server, event, number)
        if number == 3:
            # In a second tab, so that no fourth game can begin.
            tab = other.page.context.new_page()
            expect_at_board(other, row)
            tab.goto(f"/tournaments/{event}/")
            tab.get_by_role("button", name="休息一下").click()
            expect(tab.locator("#standings")).to_contain_text("已退出")
            tab.close()
        play(people, row, "opener" if row["opener"] == champion.name else "second")
    expect(champion.page.locator("#prompt-detail")).to_contain_text("下一局积分加倍")
    expect(champion.page.locator("#event-bar")).to_contain_text("第 1 名 · 8 分")
    champion.photograph("table-arena")
    projector.photograph("screen-arena")
    ended = "ends_at = starts_at, version = 999"
    server.sql(f"UPDATE games_tournament SET {ended} WHERE id = '{event}'")
    expect(projector.page.locator("#podium li").first).to_contain_text(champion.name)
