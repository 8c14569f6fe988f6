from playwright.sync_api import expect

from games.records.limits import MAX_BYTES
from tests.browser.person import PHONE
from tests.support.jobs import collection

GAMES = """(;GM[4]SZ[15]PB[张三]PW[Ann <b>]EV[Club night]DT[2024-05-01]
;B[hh];W[ig];B[hi];W[hg];B[hj];W[jg];B[hk];W[gg];B[hl]C[五连，黑胜。])
(;GM[4]SZ[15];B[hh];W[hh];B[aa])
(;GM[4]SZ[15];B[hh];W[ii])"""


def upload(page, data):
    page.get_by_label("Record file").set_input_files(
        {"name": "club.sgf", "mimeType": "text/plain", "buffer": data}
    )


def test_a_file_is_imported_replayed_changed_and_exported(visit):
    ann = visit().with_account()
    page = ann.page
    page.goto("/import/")
    upload(page, b" " * (MAX_BYTES + 1))
    expect(page.locator("input[type=file]:invalid")).to_be_visible()
    upload(page, GAMES.encode("gbk"))
    ann.press("Import")
    report = page.locator("#import-report")
    expect(report).to_contain_text("2 games were imported.")
    expect(report).to_contain_text("Game 2, line 3, move 2: h8 is already taken.")
    ann.photograph("import-report")

    page.get_by_role("link", name="张三").click()
    expect(ann.stones).to_have_count(9)
    expect(ann.prompt).to_have_text("Black won")
    expect(page.locator("#comment")).to_have_text("五连，黑胜。")
    expect(page.locator(".note")).to_contain_text("Freestyle was assumed")
    page.get_by_text("Change rule set or size, or delete").click()
    ann.photograph("imported-game")
    page.get_by_label("Rule set").select_option("renju")
    ann.press("Change")
    expect(page.locator(".terms")).to_have_text(f"Renju · 15×15 · Imported by {ann.name}")
    expect(page.locator(".note")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("link", name="SGF").click()
    assert "RU[Renju]PB[张三]" in download.value.path().read_text("utf-8")
    page.goto("/imports/")
    ann.photograph("imported-games")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as move lists").click()
    assert download.value.path().read_text() == "h8 i9 h7 h9 h6 j9 h5 g9 h4\nh8 i7\n"


def test_moves_are_pasted_drawn_and_deleted_on_a_phone(visit):
    ann = visit(**PHONE, color_scheme="dark").with_account()
    page = ann.page
    page.goto("/import/")
    page.get_by_label("Or paste a record").fill("H8，I9，J7")
    ann.photograph("import-phone")
    ann.press("Import")
    expect(ann.stones).to_have_count(3)
    ann.press("Share")
    with page.expect_download() as download:
        page.get_by_role("link", name="Diagram for print").click()
    assert ">3</text>" in download.value.path().read_text()
    ann.press("Close")
    page.get_by_text("Change rule set or size, or delete").click()
    page.get_by_text("Delete", exact=True).click()
    ann.photograph("imported-game-phone")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    ann.press("Delete this game for good")
    expect(page.locator(".empty")).to_be_visible()


def test_a_wrong_encoding_is_seen_and_corrected_on_a_phone(visit):
    ann = visit(**PHONE).with_account()
    page = ann.page
    page.goto("/import/")
    texts = {"a.sgf": "(;PB[陳某某]PW[張某某];B[hh];W[ig])", "b.txt": "h8 h9 h10"}
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode("big5")}
        for name, text in texts.items()
    ]
    page.get_by_label("Record files").set_input_files(files * 51)
    expect(page.locator("input[type=file]:invalid")).to_be_visible()
    for encoding, names in (("gb18030", "朝琘琘 · 眎琘琘"), ("big5hkscs", "陳某某 · 張某某")):
        page.get_by_label("Record files").set_input_files(files)
        page.get_by_label("Text encoding").select_option(encoding)
        ann.press("Import")
        expect(page.locator("#names-as-read dd")).to_have_text(names)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    ann.photograph("import-corrected")
    page.goto("/imports/")
    expect(page.locator(".game-rows li")).to_have_count(2)


def test_a_long_import_shows_its_progress_and_then_its_report(visit):
    ann = visit(**PHONE).with_account()
    page = ann.page
    page.goto("/import/")
    upload(page, collection(1500))
    ann.press("Import")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    ann.photograph("import-progress")
    report = page.locator("#import-report")
    expect(report).to_contain_text("1500 games were imported.", timeout=120_000)
    page.goto("/import/")
    page.get_by_role("link", name="club.sgf").click()
    expect(report).to_contain_text("1500 games were imported.")
