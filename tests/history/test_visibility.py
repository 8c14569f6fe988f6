import pytest

from games.lobby.queries import listing
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.django_db

LISTS = [
    "/",
    "/games/",
    "/games/?player=Ann",
    "/players/Ann/",
    "/api/v1/tables/",
    "/api/v1/games/",
    "/api/v1/games/?player=Ann",
    "/api/v1/players/Ann/stats/",
    "/api/v1/players/Ann/ratings/",
]


@pytest.mark.parametrize("logged_in", [False, True])
def test_a_private_table_and_its_games_are_in_no_list(client, logged_in):
    table = Sitting(ann=person("Ann"), private=True, rated=True).play(BLACK_WINS)
    finished = table.game.id
    table.start()
    if logged_in:
        client.force_login(person())
    everything = "".join(client.get(path).text for path in LISTS) + str(listing.shown_tables())
    for secret in (table.id, finished, table.game.id, table.bob.username):
        assert secret not in everything
    assert client.get(f"/api/v1/players/Ann/versus/{table.bob}/").json()["games"] == 0

    assert client.get(f"/tables/{table.id}/").status_code == 200
    client.force_login(table.bob)
    assert finished in client.get("/players/Ann/").text
