import pytest

from accounts.models import Block, User
from games.community.moderation import complaints
from games.lobby.commands import challenges, seeks
from games.lobby.queries.pending import seeks_to_match
from games.models import Challenge, Game
from games.play.chat import commands as chat
from games.play.chat.queries import recent_lobby_messages, recent_messages
from games.play.commands import seats
from games.play.locked_table import lock_table
from games.rules import Colour
from games.runtime.hub import hub
from tests.lobby.test_matchmaking import CASUAL, challenged, online, seeking
from tests.support.tables import BLACK_WINS, Sitting, person, refused

pytestmark = pytest.mark.django_db
either_way = pytest.mark.parametrize("direction", [1, -1])


def written(lines):
    return [line.text for line in lines if not line.notice]


@either_way
def test_a_block_hides_old_lines_from_the_two_alone(direction):
    table = Sitting()
    for user, text in ((table.ann, "ann"), (table.bob, "bob")):
        chat.say(user, table.id, text)
        chat.say_in_lobby(user, text)
    complaints.block(*[table.ann, table.bob][::direction])
    both = ["ann", "bob"]
    for reader, seen in (
        (table.ann, ["ann"]),
        (table.bob, ["bob"]),
        (person(), both),
        (None, both),
    ):
        with lock_table(table.id) as locked:
            assert written(recent_messages(locked, reader)) == seen
        assert written(recent_lobby_messages(reader)) == seen


def test_a_blocked_spectators_line_stays_hidden_when_the_game_ends(
    monkeypatch, django_capture_on_commit_callbacks
):
    table, spectator, events = Sitting(), person(), []
    complaints.block(table.ann, spectator)
    chat.say(spectator, table.id, "psst")
    monkeypatch.setattr(hub, "publish", lambda topic, event: events.append(event))
    with django_capture_on_commit_callbacks(execute=True):
        table.play(BLACK_WINS)
    (event,) = [e for e in events if e["kind"] == "chat" and e["message"]["text"] == "psst"]
    assert set(event["only_for"]) - set(event.get("hidden_from", [])) == {table.bob.pk}


@either_way
def test_a_block_ends_and_refuses_challenges_until_it_is_lifted(direction):
    ann, bob, cy = online(), online(), online()
    challenged(ann, bob)
    other = challenged(ann, cy)
    pair = [ann, bob][::direction]
    complaints.block(*pair)
    assert Challenge.objects.get().pk == other
    complaints.unblock(*pair[::-1])
    with refused("blocked"):
        challenges.challenge(ann, bob.username, None, CASUAL)
    complaints.unblock(*pair)
    challenged(ann, bob)


def test_the_two_are_never_paired_but_each_meets_others(wait):
    ann, bob = seeking(), seeking()
    (found_before,) = seeks_to_match()
    complaints.block(bob, ann)
    seeks.match_seeks(*found_before)
    wait(60)
    assert (Game.objects.count(), seeks_to_match()) == (0, [])
    cy = seeking()
    complaints.block(bob, cy)
    assert [{seek.user for seek in two} for two in seeks_to_match()] == [{ann, cy}]


@either_way
def test_a_game_goes_on_but_the_two_start_no_other(direction):
    table = Sitting()
    complaints.block(*[table.ann, table.bob][::direction])
    assert table.play(BLACK_WINS).result == ("black", "five")
    with refused("blocked"):
        seats.ready(table.bob, table.id)
    seats.leave(table.bob, table.id)
    with refused("blocked"):
        seats.sit(table.bob, table.id, Colour.WHITE)


def test_only_a_post_about_another_person_blocks(client):
    ann, bob = person(), person()
    client.force_login(ann)
    client.get(f"/players/{bob}/block/")
    for other in (ann, User.objects.computer()):
        assert "only another person" in client.post(f"/players/{other}/block/", follow=True).text
    assert not Block.objects.exists()
    for _ in range(2):
        client.post(f"/players/{bob}/block/")
    assert Block.objects.get().blocked == bob
