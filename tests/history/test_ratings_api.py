import pytest

from accounts.models import User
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


def test_private_games_count_only_for_their_own_players(client):
    ann, bob = User.objects.order_by("username")
    Sitting(ann=bob, bob=ann, private=True).play(BLACK_WINS)
    for viewer, losses in ((None, 0), (person(), 0), (ann, 1), (bob, 1)):
        if viewer:
            client.force_login(viewer)
        versus = client.get("/api/v1/players/Ann/versus/Bob/").json()
        assert (versus["games"], versus["wins"], versus["losses"]) == (1 + losses, 1, losses)
        assert (
            f"<td>1</td><td>0</td><td>{losses}</td>"
            in (client.get("/players/Ann/").text.partition("Against")[2])
        )
