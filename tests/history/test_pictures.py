import io

import pytest
from PIL import Image, ImageSequence

from tests.support.tables import BLACK_WINS, Sitting

pytestmark = pytest.mark.django_db

# Just inside the stones at h8 and a1, clear of their numbers.
H8, A1 = (330, 318), (50, 598)


def picture(client, address):
    response = client.get(address)
    image = Image.open(io.BytesIO(response.content))
    assert response["Content-Type"] == image.get_format_mimetype()
    return image


def stones_in(image):
    shades = [image.convert("L").getpixel((x + 4, y - 1)) for x, y in (H8, A1)]
    return ["black" if shade < 60 else "white" if shade > 240 else None for shade in shades]


def test_a_picture_has_the_stones_and_an_animation_adds_one_in_each_frame(client):
    assert stones_in(picture(client, "/diagram.png?moves=h8a1i9")) == ["black", "white"]
    frames = ImageSequence.Iterator(picture(client, "/diagram.gif?moves=h8a1"))
    assert list(map(stones_in, frames)) == [[None, None], ["black", None], ["black", "white"]]


@pytest.mark.parametrize("kind", ["png", "gif"])
@pytest.mark.parametrize("query", ["moves=h8h8", "moves=z99", "size=99", "size=9&moves=o15"])
def test_a_bad_position_is_explained(client, kind, query):
    response = client.get(f"/diagram.{kind}?{query}")
    assert (response.status_code, response["Content-Type"][:10]) == (400, "text/plain")


def test_a_public_games_link_has_its_board_as_the_preview(client):
    game = Sitting().play(BLACK_WINS).game
    preview = "http://testserver/diagram.png?size=15&amp;moves=" + BLACK_WINS.replace(" ", "")
    assert f'property="og:image" content="{preview}"' in client.get(f"/games/{game.id}/").text
