import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import avatars
from accounts.models import User
from games.models import Call
from games.play.chat import commands as chat
from games.play.chat.queries import recent_lobby_messages, recent_messages, spectator_events
from games.play.locked_table import lock_table
from games.play.voice import commands as calls
from tests.accounts.site.choosing import choose
from tests.play.test_calls import accept, ring
from tests.support.clients import PASSWORD
from tests.support.tables import BLACK_WINS, Sitting, person, refused

pytestmark = pytest.mark.usefixtures("db")


def test_without_chat_nothing_is_written_or_read_but_the_tables_notices(client):
    table = Sitting()
    chat.say(person(), table.id, "from a spectator")
    chat.say_in_lobby(table.ann, "in the lobby")
    choose(chat=False)
    with refused("chat_off"):
        chat.say(table.ann, table.id, "hello")
    with refused("chat_off"):
        chat.say_in_lobby(table.ann, "hello")
    with lock_table(table.id) as locked:
        assert {bool(message.notice) for message in recent_messages(locked, None)} == {True}
    assert (recent_lobby_messages(table.bob), spectator_events(table.game)) == ([], [])
    client.force_login(table.ann)
    assert "chat-form" not in client.get("/").text + client.get(f"/tables/{table.id}/").text
    choose(chat=True)
    assert [message.text for message in recent_lobby_messages(table.bob)] == ["in the lobby"]


def test_a_replay_speaks_of_the_tables_chat_only_while_there_is_chat(client):
    replay = f"/games/{Sitting().play(BLACK_WINS).game.id}/"
    assert ">Table and chat<" in client.get(replay).text
    choose(chat=False)
    assert ">Go to the table<" in client.get(replay).text


def test_without_voice_a_call_ends_and_no_other_begins(client):
    table = Sitting()
    accept(table, ring(table))
    choose(voice=False)
    calls.check_call(table.id)
    assert not Call.objects.exists()
    with refused("voice_off"):
        ring(table)
    assert 'id="voice"' not in client.get(f"/tables/{table.id}/").text


def test_without_pictures_none_is_taken_or_shown_and_none_is_lost(client):
    client.force_login(ann := person())
    avatars.replace(ann, b"her picture")
    ann.refresh_from_db()
    cached = ann.avatar_url
    choose(pictures=False)
    assert ann.avatar_url != cached
    for address in (cached, ann.avatar_url):
        assert client.get(address)["Content-Type"] == "image/svg+xml"
    assert 'type="file"' not in client.get("/accounts/settings/").text
    old_tab = client.post("/accounts/settings/", {"picture": SimpleUploadedFile("a.png", b"x")})
    assert "Pictures are turned off" in old_tab.text
    assert client.post("/accounts/settings/", {"gender": "female"}).status_code == 302
    choose(pictures=True)
    assert client.get(ann.avatar_url).content == b"her picture"


def test_without_pictures_a_guest_who_registers_loses_the_cached_initial(client):
    choose(pictures=False)
    client.post("/accounts/guest/")
    cached = User.objects.get(kind="guest").avatar_url
    form = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/register/", form)
    ann = User.objects.get(username="Ann")
    assert f"/avatars/{ann.pk}/" in cached
    assert ann.avatar_url != cached
