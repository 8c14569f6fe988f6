import pytest

from accounts.models import User
from games.models import ChatMessage
from games.play.chat import commands as chat
from games.play.chat.queries import recent_lobby_messages
from tests.support import upkeep
from tests.support.clients import Visitor, unique_name
from tests.support.tables import Sitting, person, refused


def test_the_lobby_shares_the_tables_limits(db, wait):
    table = Sitting()
    for text, code in ((" \0", "chat_empty"), ("棋" * 301, "chat_too_long")):
        with refused(code):
            chat.say_in_lobby(table.ann, text)
    for _ in range(4):
        chat.say(table.ann, table.id, "hello")
    chat.say_in_lobby(table.ann, "hello")
    with refused("chat_too_fast"):
        chat.say_in_lobby(table.ann, "hello")
    guest = User.objects.create_user("Guest-1", kind=User.Kind.GUEST)
    with refused("members_only"):
        chat.say_in_lobby(guest, "hello")


def test_a_newcomer_gets_fifty_lines_and_old_ones_are_cleared(db, wait):
    table, ann = Sitting(), person()
    chat.say(table.ann, table.id, "kept")
    for number in range(52):
        chat.say_in_lobby(ann, str(number))
        wait(60)
    assert [int(line.text) for line in recent_lobby_messages(None)] == list(range(2, 52))
    wait(24 * 3600 - 90)
    upkeep.clear_abandoned()
    assert {line.text for line in ChatMessage.objects.filter(notice="")} == {"kept", "51"}


@pytest.mark.parametrize("said_first", [False, True])
def test_lines_go_only_to_sockets_that_show_the_lobby(server, said_first):
    ann, bob, text = Visitor(server).register(), Visitor(server).register(), unique_name()
    speaker = ann.socket("/ws/lobby/")

    def say():
        speaker.send("chat", text=text)
        speaker.expect("chat", text=text)

    if said_first:
        say()
    onlooker, elsewhere = Visitor(server).socket("/ws/lobby/"), bob.socket("/ws/lobby/?feed=0")
    elsewhere.expect("pending")
    if not said_first:
        onlooker.expect("online")
        say()
    assert onlooker.expect("chat", text=text)["username"] == ann.name
    elsewhere.send("sync")
    elsewhere.expect("pending")
    assert "chat" not in elsewhere.latest
