import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("size=x", "The board must be from 9 to 20 lines wide."),
        ("rule=renju&size=1.5", "Renju is played on a 15×15 board."),
        ("rule=go&size=x", "The board must be from 9 to 20 lines wide."),
        ("rule=go", "The field “Rules” is missing or invalid."),
        ("moves=" + "h8" * 2001, "The field “Moves” is missing or invalid."),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_address_is_explained_in_the_pages_own_words(client, query, message):
    response = client.get(f"/analysis/?{query}")
    assert response.status_code == 400
    assert message in response.text


def test_new_board_offers_renju_only_its_own_size(client):
    assert "19×19" in client.get("/analysis/").text
    assert "19×19" not in client.get("/analysis/?rule=renju").text
