from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.notifications.commands import seen
from games.notifications.queries import inbox_message
from games.play.chat.commands import say
from games.play.commands import quitting
from games.tournaments.commands import entries
from tests.support.clients import Visitor
from tests.support.events import Event
from tests.support.slow import DAY, SlowGame, inbox, kinds
from tests.support.tables import Sitting, person
from tests.support.upkeep import clear_old


def test_a_notification_is_undone_with_its_cause(db):
    table = SlowGame()
    with transaction.atomic():
        table.play("h8")
        assert kinds(table.bob) == ["your_move"]
        transaction.set_rollback(True)
    assert (kinds(table.ann), kinds(table.bob)) == (["your_move"], ["begun"])


def test_looking_clears_news_and_leaves_what_needs_an_act(db):
    table, other = SlowGame(), person()
    say(table.bob, table.id, "Hello")
    seen(other, f"/tables/{table.id}/")
    seen(table.ann, "/inbox/")
    assert kinds(table.ann) == ["message", "your_move"]
    assert inbox_message(table.ann, "en")[1] == {
        "type": "inbox",
        "your_turn": 1,
        "unread": 0,
        "to_see": [f"/tables/{table.id}/"],
        "latest": None,
    }
    seen(table.ann, f"/tables/{table.id}/")
    assert kinds(table.ann) == ["your_move"]


def test_the_words_follow_the_reader_and_a_name_stays_text(db, client):
    table = SlowGame(bob=person("小明"))
    assert inbox_message(table.ann, "zh-hans")[1]["latest"] == "与 小明 的对局轮到你了。"
    table.ann.notifications.update(kind="tournament", value="<b>{name}</b>")
    client.force_login(table.ann)
    assert "“&lt;b&gt;{name}&lt;/b&gt;” is about to start" in client.get("/inbox/").text


def test_a_live_games_result_goes_only_to_a_player_who_was_away(db):
    table = Sitting(bob=person("Bob")).play("h8 i8")
    table.disconnect(table.ann)
    quitting.resign(table.bob, table.id)
    assert (inbox(table.ann), inbox(table.bob)) == (["You won against Bob."], [])


def test_old_news_is_cleared_but_never_a_waiting_move(db, wait):
    table = SlowGame()
    wait(61 * DAY)
    clear_old()
    assert (kinds(table.ann), kinds(table.bob)) == (["your_move"], [])


def test_entrants_are_told_once_that_a_tournament_is_about_to_start(db, wait):
    event = Event(3, start=False, starts_at=timezone.now() + timedelta(hours=1))
    ann, bob, leaver = event.players
    wait(44 * 60)
    assert inbox(event.work().players[0]) == []
    wait(60)
    assert inbox(event.work().players[0]) == ["The tournament “Club night” is about to start."]
    seen(ann, event.stored.get_absolute_url())
    entries.withdraw(leaver, event.id)
    event.work()
    assert [kinds(user) for user in (ann, bob, leaver)] == [[], ["tournament"], []]
    wait(15 * 60)
    assert inbox(event.work().players[1]) == []


@pytest.mark.parametrize("asks", [True, False])
def test_the_lobby_socket_brings_the_inbox_only_to_those_who_ask(server, asks):
    ann, bob = Visitor(server).register(), Visitor(server).register()
    own = bob.socket("/ws/lobby/?feed=0&inbox=1" if asks else "/ws/lobby/?feed=0")
    own.expect("pending")
    ann.socket("/ws/lobby/?feed=0").send(
        "challenge", to=bob.name, clock={"days": 1}, colour="white"
    )
    [waiting] = own.expect("pending", lambda message: message["challenges"])["challenges"]
    own.send("answer_challenge", challenge=waiting["id"], accept=True)
    table = own.expect("matched", slow=True)["table"]
    if asks:
        own.expect("inbox", your_turn=1, unread=1, to_see=[f"/tables/{table}/"])
    own.send("seen", path=f"/tables/{table}/", ref="1")
    own.expect("inbox", your_turn=1, unread=0) if asks else own.expect("ack")
    assert ("inbox" in own.latest) == asks
