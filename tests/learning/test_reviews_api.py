import pytest

from tests.support.tables import BLACK_WINS, Sitting

pytestmark = pytest.mark.django_db


def test_a_member_asks_for_a_review_and_anyone_reads_it(client):
    table = Sitting()
    path = f"/api/v1/games/{table.game.id}/review/"
    assert client.post(path).status_code == 401
    client.force_login(table.ann)
    early = client.post(path)
    assert (early.status_code, early.json()["code"]) == (409, "not_reviewable")
    table.play(BLACK_WINS)
    assert client.get(path).status_code == 404
    asked = client.post(path)
    assert (asked.status_code, asked.json()["status"]) == (202, "queued")
    client.logout()
    assert client.get(path).json() == asked.json()
