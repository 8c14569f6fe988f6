"""Which pages another site may frame, and that those are the same for everyone."""

import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts.models import User
from games.learning.studies.commands import sharing
from games.play.commands import seats
from games.play.settings import TableSettings
from tests.accounts.site.choosing import choose
from tests.middleware.test_no_crashes import paths
from tests.support.events import Event
from tests.support.puzzles import install_some
from tests.support.studies import Desk, client_of
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


def may_be_framed(response):
    by_policy = "frame-ancestors 'none'" not in response["Content-Security-Policy"]
    assert by_policy == (response.get("X-Frame-Options") != "DENY")
    return by_policy


def test_of_all_routes_only_the_five_embeds_can_be_framed():
    operator = User.objects.create_superuser("operator")
    table, desk, event = Sitting().play(BLACK_WINS), Desk.new(owner=operator), Event(start=False)
    sharing.change_study(operator, desk.study, "Openings|private", "Openings", "link")
    real = {
        "game_id": table.game.id,
        "table_id": table.id,
        "name": table.ann.username,
        "study_id": desk.study,
        "chapter_id": desk.chapter,
        "number": "0",
        "tournament_id": event.id,
        "puzzle_id": install_some()[0].id,
    }
    client = client_of(operator)
    answers = {path: client.get(path) for path in paths(real)}
    assert sum(answer.status_code == 200 for answer in answers.values()) > 70
    framed = {path: answer for path, answer in answers.items() if may_be_framed(answer)}
    assert set(framed) == {
        f"/embed/games/{table.game.id}/",
        f"/embed/tables/{table.id}/",
        f"/embed/studies/{desk.study}/",
        "/embed/puzzles/daily/",
        f"/embed/tournaments/{event.id}/",
    }
    for path, answer in framed.items():
        full_page = path.removeprefix("/embed")
        assert (answer.status_code, dict(answer.cookies)) == (200, {})
        assert f'id="full-page" href="{full_page}"' in answer.text
        assert "site-header" not in answer.text
        assert "<form" not in answer.text
        assert f'data-address="http://testserver{path}"' in answers[full_page].text


def test_embedding_warns_of_whatever_is_not_listed(client):
    one_screen = seats.start_solo_game(person(), TableSettings(one_screen=True))
    tables = (Sitting(), Sitting(private=True), one_screen)
    warned = ["data-unlisted" in client.get(f"/tables/{table.id}/").text for table in tables]
    assert warned == [False, True, True]


def test_a_private_study_is_not_shown_even_to_its_owner():
    desk = Desk.new()
    page = desk.client.get(f"/embed{desk.page}")
    assert (page.status_code, "Openings" in page.text, may_be_framed(page)) == (404, False, True)
    assert "It needs a login" in page.text
    node = f"/embed{desk.page}chapters/{desk.chapter}/"
    for answer in (
        desk.client.get(f"/embed{desk.page}contents/"),
        desk.client.get(f"{node}0/"),
        desk.client.post(f"{node}try/", {"move": "h8"}),
    ):
        assert answer.json()["code"] == "no_such_study"
    change = desk.client.post(f"{node}0/", {"action": "add", "point": "h8"})
    assert (change.status_code, desk.main_line()) == (405, "")
    assert 'id="embed"' not in desk.client.get(desk.page).text


def test_a_site_that_requires_a_login_embeds_nothing_even_for_a_member():
    table = Sitting(ann=person("Ann")).play(BLACK_WINS)
    choose(login_required=True)
    client, path = client_of(table.ann), f"/games/{table.game.id}/"
    page = client.get(f"/embed{path}")
    assert (page.status_code, "Ann" in page.text, may_be_framed(page)) == (403, False, True)
    assert "It needs a login" in page.text
    full_page = client.get(path)
    assert (full_page.status_code, 'id="embed"' in full_page.text) == (200, False)


def test_an_error_is_a_small_page_that_links_only_to_this_site():
    client = Client(raise_request_exception=False)
    missing = client.get("/embed//club.example/?lang=zh-hans")
    assert (missing.status_code, "无法显示" in missing.text) == (404, True)
    assert 'href="/club.example/"' in missing.text
    assert int(missing["Content-Length"]) == len(missing.content)

    def down(*args):
        raise OperationalError

    with connection.execute_wrapper(down):
        page = client.get("/embed/puzzles/daily/")
    assert (page.status_code, page["Refresh"], may_be_framed(page)) == (503, "30", True)
    assert ("site-header" in page.text, dict(page.cookies)) == (False, {})


def test_a_game_in_progress_is_shown_at_its_table_in_the_language_asked_for(client):
    table = Sitting(ann=person("Ann")).play("h8")
    page = client.get(f"/embed/games/{table.game.id}?lang=zh-hans", follow=True)
    assert page.redirect_chain[-1] == (f"/embed/tables/{table.id}/?lang=zh-hans", 302)
    assert '<html lang="zh-hans">' in page.text
