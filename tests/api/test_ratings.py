import pytest

from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _ann_beat_bob():
    Sitting(ann=person("Ann"), bob=person("Bob"), rule="renju", rated=True).play(BLACK_WINS)


def test_the_leaderboard_is_for_one_rule_set(client):
    def names(**query):
        rows = client.get("/api/v1/leaderboard/", query).json()["results"]
        return [(row["username"], row["rating"]) for row in rows]

    assert names(rule="renju") == [("Ann", 1662), ("Bob", 1338)]
    assert names() == names(rule="renju", provisional="false") == []
    assert client.get("/api/v1/leaderboard/?rule=go").json()["fields"].keys() == {"rule"}
    assert "1662?" in client.get("/leaderboard/").text


def test_rating_history_and_head_to_head(client):
    (point,) = client.get("/api/v1/players/Bob/ratings/?rule=renju").json()["results"]
    assert (point["rating"], point["change"]) == (1338, -162)
    versus = client.get("/api/v1/players/Bob/versus/Ann/").json()
    assert versus == {"opponent": "Ann", "games": 1, "wins": 0, "draws": 0, "losses": 1}
    assert "1500 −162" in client.get("/players/Bob/").text
