import pytest

from games.models import ChatMessage
from games.play.chat import commands as chat
from tests.support.tables import Sitting, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


@pytest.mark.parametrize(
    ("text", "code"), [("", "chat_empty"), (" \0\n", "chat_empty"), ("棋" * 301, "chat_too_long")]
)
def test_an_empty_or_long_line_is_refused(text, code):
    table = Sitting()
    with refused(code):
        chat.say(table.ann, table.id, text)


@pytest.mark.parametrize(
    ("text", "stored"),
    [("棋" * 300, "棋" * 300), ("a\0b\r\nc\u202ed", "a b c d"), ("<b>{name}%s", "<b>{name}%s")],
)
def test_text_is_stored_as_written_less_control_characters(text, stored):
    table = Sitting()
    chat.say(table.ann, table.id, text)
    assert ChatMessage.objects.latest("id").text == stored


def test_five_lines_in_ten_seconds(wait):
    table = Sitting()
    for _ in range(5):
        chat.say(table.ann, table.id, "hello")
        wait(1)
    with refused("chat_too_fast"):
        chat.say(table.ann, table.id, "hello")
    chat.say(table.bob, table.id, "hello")
    wait(5)
    chat.say(table.ann, table.id, "hello")
    assert ChatMessage.objects.filter(text="hello").count() == 7
