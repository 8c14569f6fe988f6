import base64

import pytest

from games.commands import endings
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


def test_a_game_reads_without_a_login(client):
    table = Sitting(ann=person("Ann"), bob=person("小明")).play(BLACK_WINS)
    game = client.get(f"/api/v1/games/{table.game.id}/").json()
    expected = {"black": "Ann", "white": "小明", "winner": "black", "reason": "five", "size": 15}
    assert game.items() >= {**expected, "moves": BLACK_WINS.split()}.items()
    stats = client.get("/api/v1/players/ａｎｎ/stats/").json()
    assert stats.items() >= {"games": 1, "wins": 1, "draws": 0, "losses": 0}.items()


def test_a_players_games_are_paged_newest_first(client, wait, django_assert_num_queries):
    Sitting().play(BLACK_WINS)
    table, played = Sitting(start=False), []
    for _ in range(53):
        wait(1)
        table.start()
        endings.resign(table.ann, table.id)
        played.insert(0, table.game.id)
    with django_assert_num_queries(4):
        first = client.get("/api/v1/games/", {"player": table.ann.username}).json()
    second = client.get(first["next"]).json()
    assert [game["id"] for game in first["results"] + second["results"]] == played
    assert (first["previous"], second["next"]) == (None, None)


@pytest.mark.parametrize(
    "path",
    [
        "games/none/",
        "games/?player=none",
        "players/none/stats/",
        "elsewhere/",
        f"games/?cursor={base64.b64encode(b'p=tomorrow').decode()}",
    ],
)
def test_what_does_not_exist_is_a_json_404(client, path):
    response = client.get(f"/api/v1/{path}")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")
