import pytest

from accounts.models import User
from games.community.following.commands import follow
from games.community.moderation.complaints import block
from games.lobby.commands import challenges, seeks
from games.lobby.queries import listing
from games.lobby.queries.pending import pending_messages, seeks_to_match
from games.models import Challenge, Seek, Table
from games.play.commands import seats
from games.play.commands.tables import create_table
from games.play.settings import ComputerSeat, TableSettings
from games.play.slow import queries
from games.rules import Colour
from tests.support.slow import DAY, SlowGame, challenge, inbox, kinds, slow
from tests.support.tables import BLACK_WINS, Sitting, connect, person, refused
from tests.support.upkeep import clear_abandoned, clear_old

pytestmark = pytest.mark.usefixtures("db", "wait")


def offer(host, **settings):
    table = create_table(host, slow(**settings))
    seats.sit(host, table.id, Colour.BLACK)
    return table.id


def test_a_challenge_waits_for_someone_offline_for_two_weeks(wait):
    ann, bob = person("Ann"), person()
    challenge(ann, bob, days=7)
    wait(14 * DAY - 1)
    clear_abandoned()
    [waiting] = pending_messages([bob.pk])[bob.pk]["challenges"]
    assert waiting["clock"]["days"] == 7
    assert inbox(bob) == ["Ann challenges you to a slow game."]
    wait(1)
    clear_abandoned()
    assert (Challenge.objects.count(), inbox(bob)) == (0, [])


def test_a_challenge_that_is_sent_or_accepted_twice_makes_one_game():
    ann, bob = person(), person()
    challenge(ann, bob)
    latest = challenge(ann, bob)
    assert kinds(bob) == ["challenge"]
    challenges.answer_challenge(bob, latest, True)
    with refused("challenge_gone"):
        challenges.answer_challenge(bob, latest, True)
    assert Table.objects.count() == 1
    assert (kinds(ann), kinds(bob)) == (["your_move"], ["begun"])


def test_the_sender_learns_of_a_refusal_later():
    ann, bob = person(), person("Bob")
    challenges.answer_challenge(bob, challenge(ann, bob), False)
    assert (inbox(ann), inbox(bob)) == (["Bob declined your challenge."], [])


def test_slow_games_and_a_live_one_leave_each_other_alone():
    ann, bob = person(), person()
    earlier, waiting = SlowGame(ann, bob).play("h8"), challenge(bob, ann)
    live = Sitting(ann=ann, bob=bob).play("h8")
    challenges.answer_challenge(ann, waiting, True)
    earlier.play("i8")
    assert pending_messages([ann.pk])[ann.pk]["playing"] == live.id
    assert ann.seats.filter(table__game__ended_at=None).count() == 3


def test_an_open_offer_waits_in_the_lobby_and_begins_when_someone_sits(wait):
    ann, bob = person(), person()
    table = offer(ann)
    wait(13 * DAY)
    clear_abandoned()
    clear_old()
    assert [shown["id"] for shown in listing.shown_tables()] == [table]
    seats.sit(bob, table, Colour.WHITE)
    assert Table.objects.get().game.is_live
    assert (listing.shown_tables(), kinds(ann)) == ([], ["your_move"])
    with refused("seat_taken"):
        seats.sit(person(), table, Colour.WHITE)


def test_an_offer_that_nobody_takes_is_withdrawn(wait):
    offer(person())
    wait(14 * DAY + 1)
    clear_abandoned()
    assert Table.objects.get().closed_at


def test_clearing_up_keeps_a_waiting_game_and_its_guest(wait):
    guest = User.objects.create(username="Guest-1", kind=User.Kind.GUEST)
    table = offer(person(), days=14, private=True)
    seats.sit(guest, table, Colour.WHITE)
    wait(400 * DAY)
    clear_abandoned()
    clear_old()
    assert Table.objects.get().game.is_live
    assert User.objects.get(seats__colour="white", is_active=True) == guest


def test_two_seeks_make_one_slow_game():
    for user in (person(), person()):
        seeks.seek(user, connect(user, None), slow())
    [pair] = seeks_to_match()
    seeks.match_seeks(*pair)
    seeks.match_seeks(*pair)
    assert (Table.objects.get().clock_days, Seek.objects.count()) == (3, 0)


def test_a_bot_is_matched_with_no_person_who_did_not_ask():
    ann, bot, other_bot = person(), person(), person()
    User.objects.exclude(pk=ann.pk).update(is_bot=True)
    for user in (ann, bot):
        seeks.seek(user, connect(user, None), TableSettings())
    assert seeks_to_match() == []
    seeks.seek(other_bot, connect(other_bot, None), TableSettings())
    assert {seek.user for seek in seeks_to_match()[0]} == {bot, other_bot}
    table = offer(ann)
    with refused("no_bots"):
        seats.sit(User.objects.get(pk=bot.pk), table, Colour.WHITE)


def test_nobody_has_more_than_the_limit(monkeypatch):
    monkeypatch.setattr(queries, "MAX_SLOW_GAMES", 2)
    ann, bob = person(), person()
    waiting, table = challenge(bob, ann), offer(bob)
    SlowGame(ann)
    offer(ann)
    with refused("too_many_slow_games"):
        challenge(ann, bob)
    with refused("too_many_slow_games"):
        challenges.answer_challenge(ann, waiting, True)
    with refused("too_many_slow_games"):
        seats.sit(ann, table, Colour.WHITE)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        *((slow(days), "bad_days") for days in (0, 4, 15, -1)),
        (slow(one_screen=True), "slow_solo"),
        (slow(computer=ComputerSeat()), "slow_solo"),
    ],
)
def test_settings_that_cannot_be_slow(settings, code):
    ann = person()
    with refused(code):
        create_table(ann, settings)


@pytest.mark.parametrize("settings", [slow(), TableSettings()], ids=["slow", "live"])
def test_a_person_chooses_who_may_challenge_them(settings):
    ann, friend, stranger = person(), person(), person()
    connect(ann, None)
    follow(ann, friend)
    follow(stranger, ann)
    User.objects.filter(pk=ann.pk).update(challengers="followed")
    with refused("no_challenges"):
        challenges.challenge(stranger, ann.username, None, settings)
    challenges.challenge(friend, ann.username, None, settings)
    User.objects.filter(pk=ann.pk).update(challengers="nobody")
    with refused("no_challenges"):
        challenges.challenge(friend, ann.username, None, settings)


def test_a_block_ends_a_waiting_challenge_and_bars_an_offer():
    ann, bob = person(), person()
    table = offer(ann)
    challenge(ann, bob)
    block(bob, ann)
    assert (Challenge.objects.count(), inbox(ann), inbox(bob)) == (0, [], [])
    with refused("blocked"):
        challenge(ann, bob)
    with refused("blocked"):
        seats.sit(bob, table, Colour.WHITE)


def test_slow_ratings_are_kept_apart(client):
    table = SlowGame(rated=True).play(BLACK_WINS)
    name = table.ann.username
    stats = client.get(f"/api/v1/players/{name}/stats/").json()
    assert (stats["ratings"], stats["wins"]) == ({}, 1)
    assert stats["slow_ratings"]["freestyle"]["rating"] > 1500
    for path, count in (("leaderboard/", 2), (f"players/{name}/ratings/", 1)):
        assert client.get(f"/api/v1/{path}").json()["results"] == []
        assert len(client.get(f"/api/v1/{path}?pace=slow").json()["results"]) == count
