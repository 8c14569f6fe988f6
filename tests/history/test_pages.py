import pytest

from games.models import Game
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


def test_a_finished_game_is_listed_and_a_live_one_leads_to_its_table(client):
    done, live = Sitting(ann=person("小明")).play(BLACK_WINS), Sitting()
    for path in ("/games/", "/games/?player=小明", "/players/小明/"):
        page = client.get(path).text
        assert f"/games/{done.game.id}/" in page
        assert "小明 won" in page
        assert live.game.id not in page
    assert client.get(f"/games/{live.game.id}/").url == f"/tables/{live.id}/"


def test_a_search_for_nobody_says_so_as_text(client):
    page = client.get("/games/", {"player": "<i>x", "page": "zero"}).text
    assert "Nobody here is named “&lt;i&gt;x”" in page


@pytest.mark.parametrize("path", ["/tables/none/", "/games/none/", "/players/none/"])
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_one_click_starts_a_game_against_the_computer(client):
    client.force_login(ann := person())
    response = client.post("/play/computer/", {"rule": "caro", "size": 19, "colour": "white"})
    game = Game.objects.get()
    assert response.url == f"/tables/{game.table_id}/"
    assert (game.rule, game.size, game.white, game.black.is_computer) == ("caro", 19, ann, True)


def test_the_form_refuses_renju_on_19_with_the_reason(client):
    client.force_login(person())
    response = client.post("/play/computer/", {"rule": "renju", "size": 19}, follow=True)
    assert "Renju is played on a 15×15 board." in response.text
    assert not Game.objects.exists()
