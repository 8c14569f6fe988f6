import base64

import pytest

from games.play.commands import quitting
from games.rules.clock import TimeControl
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


def test_a_game_reads_without_a_login(client):
    table = Sitting(ann=person("Ann"), bob=person("小明")).play(BLACK_WINS)
    game = client.get(f"/api/v1/games/{table.game.id}/").json()
    expected = {"black": "Ann", "white": "小明", "winner": "black", "reason": "five", "size": 15}
    assert game.items() >= {**expected, "moves": BLACK_WINS.split()}.items()
    stats = client.get("/api/v1/players/ａｎｎ/stats/").json()
    assert stats.items() >= {"games": 1, "wins": 1, "draws": 0, "losses": 0}.items()


def test_the_moves_that_stand_come_with_their_times(client, wait):
    table = Sitting(ann=person("Ann"), bob=person("Bob"), clock=TimeControl(60, 2))
    wait(1.5)
    table.play("h8 a1")
    table.agree(table.bob, "undo")
    wait(2)
    first, second = client.get(f"/api/v1/games/{table.play('b2').game.id}/").json()["timed_moves"]
    clocks = {"black": 60.5, "white": 60}
    at = "2030-01-01T00:00:01.500000Z"
    assert first == {"move": "h8", "by": "Ann", "at": at, "seconds": 1.5, "clocks": clocks}
    assert (second["move"], second["by"], second["seconds"]) == ("b2", "Bob", 2)


def test_a_players_games_are_paged_newest_first(client, wait, django_assert_num_queries):
    Sitting().play(BLACK_WINS)
    table, played = Sitting(start=False), []
    for _ in range(53):
        wait(1)
        table.start()
        quitting.resign(table.ann, table.id)
        played.insert(0, table.game.id)
    with django_assert_num_queries(4):
        first = client.get("/api/v1/games/", {"player": table.ann.username}).json()
    second = client.get(first["next"]).json()
    assert [game["id"] for game in first["results"] + second["results"]] == played
    assert (first["previous"], second["next"]) == (None, None)
    assert client.get(second["previous"]).json() == first


@pytest.mark.parametrize(
    "path",
    [
        "games/none/",
        "games/?player=none",
        "players/none/stats/",
        "elsewhere/",
        "players/none/export/",
        f"games/?cursor={base64.b64encode(b'<2030-13-01 a').decode()}",
        "games/?cursor=é",
        f"games/?cursor={base64.b64encode(b'p=tomorrow').decode()}",
    ],
)
def test_what_does_not_exist_is_a_json_404(client, path):
    response = client.get(f"/api/v1/{path}")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")
