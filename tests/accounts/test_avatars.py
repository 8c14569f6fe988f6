import io
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts.models import Avatar, User
from games.models import Job
from games.runtime.jobs import pictures, runner
from tests.support.jobs import make_helpers_die


@pytest.fixture(autouse=True)
def _logged_in(client, db):
    client.force_login(User.objects.create_user("小明"))


def encoded(image, kind, **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def upload(client, content, **fields):
    picture = SimpleUploadedFile("photo.jpg", content)
    return client.post("/accounts/settings/", {"picture": picture, **fields})


def served(client):
    return client.get(User.objects.get().avatar_url)


def test_the_default_is_generated_from_the_name(client):
    assert "".join(ElementTree.fromstring(served(client).content).itertext()).strip() == "小"


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata(client):
    photo = Image.new("RGB", (8000, 6000), "blue")
    photo.paste("red", (0, 0, 4000, 6000))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "PhoneMaker"
    assert upload(client, encoded(photo, "JPEG", exif=exif), gender="female").status_code == 302
    content = served(client).content
    avatar = Image.open(io.BytesIO(content))
    assert (avatar.format, avatar.size, b"PhoneMaker" in content) == ("WEBP", (256, 256), False)
    assert avatar.getpixel((230, 20))[0] > 200
    assert avatar.getpixel((20, 230))[2] > 200
    assert "Female" in client.get("/players/小明/").text


@pytest.mark.parametrize(
    ("mode", "grey", "kind"),
    [
        ("L", 128, "GIF"),
        ("LA", (128, 255), "PNG"),
        ("I;16", 32768, "PNG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
    ],
)
def test_other_colour_modes_keep_their_shade(client, mode, grey, kind):
    upload(client, encoded(Image.new(mode, (40, 30), grey), kind))
    assert Image.open(io.BytesIO(served(client).content)).getpixel((9, 9))[0] == pytest.approx(
        128, abs=4
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole"),
        (lambda: encoded(Image.effect_noise((200, 200), 50), "JPEG")[:2000], "not a whole"),
        (lambda: encoded(Image.new("1", (6000, 6000)), "PNG"), "too many pixels"),
        (lambda: bytes(21 * 1024 * 1024), "over 20 MB"),
    ],
)
def test_a_bad_picture_is_refused_and_the_old_one_kept(client, content, message):
    upload(client, encoded(Image.new("RGB", (9, 9)), "PNG"))
    before = served(client).content
    assert message in upload(client, content()).text
    assert served(client).content == before


def test_removing_the_picture_changes_its_address(client):
    upload(client, encoded(Image.new("RGB", (9, 9)), "PNG"))
    address = User.objects.get().avatar_url
    client.post("/accounts/settings/", {"remove_picture": "on"})
    assert not Avatar.objects.exists()
    assert User.objects.get().avatar_url != address


def test_a_transparent_palette_picture_is_cropped_to_its_middle(client):
    picture = Image.new("P", (900, 300), 0)
    picture.putpalette([255, 0, 0, 0, 0, 255, 0, 0, 0])
    picture.paste(1, (300, 0, 600, 150))
    picture.paste(2, (300, 150, 600, 300))
    upload(client, encoded(picture, "PNG", transparency=2))
    avatar = Image.open(io.BytesIO(served(client).content))
    assert avatar.getpixel((3, 3)) == pytest.approx((0, 0, 255, 255), abs=6)
    assert avatar.getpixel((250, 250))[3] == 0
    assert not Job.objects.exists()


def test_a_helper_that_dies_gives_a_form_error_and_a_failed_job(client, monkeypatch):
    make_helpers_die(monkeypatch)
    assert "could not be processed" in upload(client, b"anything").text
    job = Job.objects.get()
    assert (job.state, job.input.count(), Avatar.objects.count()) == ("failed", 0, 0)


def test_a_picture_that_gets_no_turn_is_refused_and_not_left_in_the_queue(client, monkeypatch):
    monkeypatch.setitem(runner._places_taken, "picture", pictures.PICTURE.at_once)
    monkeypatch.setattr(pictures, "_WAIT_SECONDS", 0.1)
    assert "Try again in a minute" in upload(client, b"anything").text
    assert not Job.objects.exists()
