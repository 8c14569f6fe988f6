import pytest
from django.utils import timezone

from accounts.models import Block
from games.models import ChatMessage
from games.play.chat import commands as chat
from games.play.chat.queries import lobby_topic
from games.play.commands import quitting
from games.runtime.hub import table_topic
from games.upkeep.missed_events import missed_chat
from tests.support.tables import Sitting, person

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_a_lost_line_goes_again_to_those_who_may_read_it(wait):
    table, watcher, foe = Sitting().play("h8 h9"), person(), person()
    Block.objects.create(blocker=foe, blocked=watcher)
    wait(1)
    since, players = timezone.now(), [table.ann.pk, table.bob.pk]

    def missed(*delivered, tables=(table.id,)):
        return [
            (place, event["message"]["text"], event["hidden_from"], event["only_for"])
            for place, event in missed_chat(since, delivered, tables)
            if not event["message"]["notice"]
        ]

    chat.say(watcher, table.id, "h10 wins")
    line = ChatMessage.objects.latest("id").pk
    assert missed() == [(table_topic(table.id), "h10 wins", [*players, foe.pk], None)]
    assert missed((line, False)) == missed(tables=[]) == []
    quitting.resign(table.bob, table.id)
    assert missed((line, False)) == [(table_topic(table.id), "h10 wins", [foe.pk], players)]
    chat.say_in_lobby(watcher, "hello")
    assert missed((line, False), (line, True)) == [(lobby_topic(), "hello", [foe.pk], None)]
