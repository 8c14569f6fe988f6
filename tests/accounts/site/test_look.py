import io
import itertools
import re

import pytest
from django.contrib.auth.models import Permission
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.templatetags.static import static
from django.test.utils import CaptureQueriesContext
from PIL import Image

from accounts.models import User
from accounts.site import accent
from accounts.site.models import SiteSettings, current
from games.templatetags.site import paragraphs
from tests.accounts.site.choosing import SETTINGS, choose, filled_in
from tests.support.server import CHECKOUT
from tests.support.tables import Sitting

NAME = "<i>棋社</i> & 'Co' {x}"
ESCAPED = "&lt;i&gt;棋社&lt;/i&gt; &amp; &#x27;Co&#x27; {x}"


def save(operator, **changes):
    return operator.post(SETTINGS, filled_in(operator.get(SETTINGS), **changes))


def test_the_operators_words_are_shown_at_once_and_stay_text(operator, client, settings):
    words = dict.fromkeys(("name", "notice", "terms", "footer"), NAME)
    assert save(operator, **words, footer_link="https://example.org/?a=1&b=2").status_code == 302
    for path in ("/", "/site/terms/", "/accounts/login/", "/nothing/", "/api/v1/docs/", "/admin/"):
        page = (operator if path == "/admin/" else client).get(path).text
        assert (f"{ESCAPED}</title>" in page, "<i>棋社" in page) == (True, False), path
    home = client.get("/").text
    assert f'role="note"><p>{ESCAPED}</p>' in home
    assert f'href="https://example.org/?a=1&amp;b=2" rel="noreferrer">{ESCAPED}<' in home
    assert ("/site/terms/" in home, "/site/privacy/" in home) == (True, False)
    assert client.get("/site/privacy/").status_code == 404
    assert client.get("/manifest.webmanifest").json()["name"] == NAME

    settings.EMAIL_HOST = "localhost"
    User.objects.create_user("Ann", "ann@example.org", "a password")
    client.post("/accounts/reset/", {"email": "ann@example.org"})
    assert mail.outbox[0].subject == f"{NAME}: choose a new password"


def test_an_address_in_chinese_text_is_a_link_that_ends_where_it_should(client, db):
    choose(contact="请看https://example.org/a，或写信到club@example.org。\n\njavascript:alert(1)")
    article = client.get("/site/contact/").text.partition("<article")[2].partition("</article")[0]
    links = re.findall('href="(.*?)"', article)
    assert links == ["https://example.org/a", "mailto:club@example.org"]


def test_an_address_is_not_cut_at_an_accent():
    links = re.findall('href="(.*?)"', paragraphs("https://example.org/grün müller@example.org"))
    assert links[0] == "https://example.org/gr%C3%BCn"
    assert "mailto:ller@example.org" not in links


@pytest.mark.parametrize(
    ("field", "bad"),
    [
        ("name", "Club\nBcc: someone"),
        ("name", "Club\u202e"),
        ("accent", "red;}"),
        ("footer_link", "javascript:alert(1)"),
        ("notice", "x" * 1001),
        ("backups_kept", "0"),
        ("new_logo", SimpleUploadedFile("logo.svg", b"<svg onload='alert(1)'/>")),
    ],
)
def test_a_bad_value_is_named_and_the_rest_is_kept_for_the_next_try(operator, field, bad):
    page = save(operator, terms="Be kind.", **{field: bad})
    assert list(page.context["adminform"].errors) == [field]
    assert (SiteSettings.objects.exists(), current().terms) == (False, "")
    mended = filled_in(page, **{field: filled_in(operator.get(SETTINGS))[field]})
    assert operator.post(SETTINGS, mended).status_code == 302
    assert current().terms == "Be kind."


def test_an_old_tab_saves_only_what_was_changed_in_it(operator):
    choose(terms="One.\r\n\r\nTwo.")
    old_tab = operator.get(SETTINGS)
    save(operator, chat=False, registration="closed", terms="Three.")
    operator.post(SETTINGS, filled_in(old_tab, name="Club", voice=False))
    site = current()
    assert (site.name, site.voice) == ("Club", False)
    assert (site.chat, site.registration, site.terms) == (False, "closed", "Three.")


def test_a_wide_logo_is_shown_whole_and_can_be_removed(operator, client):
    logo, file = Image.new("RGBA", (900, 300)), io.BytesIO()
    logo.paste("blue", (0, 0, 100, 300))
    logo.save(file, "PNG")
    save(operator, new_logo=SimpleUploadedFile("logo.png", file.getvalue()))
    save(operator, name="Club")
    address = re.search(r'rel="icon" href="(.*?)"', client.get("/").text)[1]
    assert client.get("/manifest.webmanifest").json()["icons"][0]["src"] == address
    served = Image.open(io.BytesIO(client.get(address).content))
    assert (served.getpixel((5, 128)), served.getpixel((128, 128))) == ((0, 0, 255), (255,) * 3)
    save(operator, remove_logo="on")
    assert address not in client.get("/").text
    assert client.get(address).url == static("icon.svg")


def test_a_refused_form_asks_for_the_logo_again_only_if_a_good_one_was_chosen(operator):
    def logo_errors(**logo):
        return save(operator, backups_kept=0, **logo).context["adminform"].errors.get("new_logo")

    file, again = io.BytesIO(), "The logo was not saved either. Choose it again."
    Image.new("RGB", (9, 9)).save(file, "PNG")
    assert logo_errors(new_logo=SimpleUploadedFile("logo.png", file.getvalue())) == [again]
    assert again not in logo_errors(new_logo=SimpleUploadedFile("logo.png", b"no picture"))
    assert logo_errors() is None
    assert not current().logo


def contrast(*colours):
    def luminance(colour):
        parts = [byte / 255 for byte in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def themes(sheet):
    halves = sheet.partition("@media print")[0].split("@media (prefers-color-scheme: dark)")
    return [dict(re.findall(r"--([\w-]+): (#\w{6});", half)) for half in halves]


def test_any_accent_is_readable_in_both_themes():
    usual = themes((CHECKOUT / "static/css/base.css").read_text())
    for parts in itertools.product((0, 90, 170, 255), repeat=3):
        for base, own in zip(
            usual, themes(accent.style_sheet(f"#{bytes(parts).hex()}")), strict=True
        ):
            theme = base | own
            surfaces = ("paper", "card", "wash", "accent-wash", "on-accent")
            pairs = [*(("accent", surface) for surface in surfaces), ("faint-ink", "accent-wash")]
            assert [p for p in pairs if contrast(*map(theme.get, p)) < 4.5] == [], parts


def test_a_readable_accent_is_served_as_chosen(operator, client):
    assert "/site/accent/" not in client.get("/").text
    save(operator, accent="#1D4E89")
    sheet = client.get(re.search(r'href="(/site/accent/.*?)"', client.get("/").text)[1])
    assert (sheet["Content-Type"], themes(sheet.text)[0]["accent"]) == ("text/css", "#1d4e89")


def test_no_page_or_move_asks_the_database_for_the_settings(client, db):
    choose(name="Club", notice="Hello", login_required=True)
    with CaptureQueriesContext(connection) as queries:
        table = Sitting().play("h8 h9")
        client.force_login(table.ann)
        for path in ("/", f"/tables/{table.id}/", "/api/v1/games/"):
            assert client.get(path).status_code == 200
    assert [query for query in queries if "sitesettings" in query["sql"]] == []


def test_staff_need_the_permission_for_the_settings_and_the_figures(client, db):
    client.force_login(staff := User.objects.create_user("helper", is_staff=True))
    assert client.post(SETTINGS, {"name": "Mine"}).status_code == 403
    assert 'id="overview"' not in client.get("/admin/").text
    staff.user_permissions.add(Permission.objects.get(codename="change_sitesettings"))
    assert save(client, name="Mine").status_code == 302
    assert 'id="overview"' in client.get("/admin/").text
