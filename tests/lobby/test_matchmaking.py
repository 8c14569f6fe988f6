import pytest

from accounts.models import User
from games.lobby.commands import challenges, seeks
from games.lobby.queries.pending import seeks_to_match
from games.models import Challenge, Game, Seek
from games.play.commands import presence, seats
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour
from tests.support import upkeep
from tests.support.tables import Sitting, connect, person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")

CASUAL = TableSettings()


def online(user=None):
    user = user or person()
    user.connection = connect(user, None)
    return user


def seeking(settings=CASUAL, user=None):
    user = online(user)
    seeks.seek(user, user.connection, settings)
    return user


def challenged(sender, recipient, colour=None):
    challenges.challenge(sender, recipient.username, colour, CASUAL)
    return Challenge.objects.get(sender=sender, recipient=recipient).id


def test_only_seeks_for_the_same_game_are_paired_and_only_once():
    ann, _, bob = seeking(), seeking(TableSettings(rated=True)), seeking()
    (two,) = seeks_to_match()
    seeks.match_seeks(*two)
    seeks.match_seeks(*two)
    game = Game.objects.get()
    assert {game.black, game.white} == {ann, bob}
    assert Seek.objects.get().rated


def test_seeking_from_two_tabs_is_one_seek(wait):
    seeking(user=seeking())
    wait(60)
    assert (Seek.objects.count(), seeks_to_match()) == (1, [])


@pytest.mark.parametrize(
    "change_of_mind",
    [
        seeks.cancel_seek,
        lambda user: presence.depart(user.connection),
        lambda user: seeks.seek(user, user.connection, TableSettings("caro")),
    ],
)
def test_a_seek_that_ended_after_the_scan_is_not_matched(change_of_mind):
    ann, _ = seeking(), seeking()
    (two,) = seeks_to_match()
    change_of_mind(ann)
    seeks.match_seeks(*two)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "begin",
    [
        lambda user: Sitting(ann=user),
        lambda user: seats.start_solo_game(user, TableSettings(computer=ComputerSeat())),
    ],
)
def test_starting_any_game_cancels_seeks_and_challenges(begin):
    ann, bob = seeking(), online()
    challenged(ann, bob)
    challenged(bob, ann)
    begin(ann)
    assert not Seek.objects.exists()
    assert not Challenge.objects.exists()


def test_someone_in_a_game_neither_seeks_nor_is_challenged():
    ann, carol = online(Sitting().ann), online()
    with refused("already_playing"):
        seeks.seek(ann, ann.connection, CASUAL)
    with refused("player_busy"):
        challenged(carol, ann)


def test_only_the_recipient_accepts_and_gets_the_other_colour():
    ann, bob = online(), online()
    challenge = challenged(ann, bob, Colour.WHITE)
    with refused("challenge_gone"):
        challenges.answer_challenge(ann, challenge, accept=True)
    challenges.answer_challenge(bob, challenge, accept=True)
    assert (Game.objects.get().black, Game.objects.get().white) == (bob, ann)


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "expired"])
def test_an_ended_challenge_cannot_be_accepted(wait, ending):
    ann, bob = online(), online()
    challenge = challenged(ann, bob)
    if ending == "declined":
        challenges.answer_challenge(bob, challenge, accept=False)
    elif ending == "withdrawn":
        challenges.withdraw_challenge(ann, challenge)
    else:
        wait(120)
    with refused("challenge_gone"):
        challenges.answer_challenge(bob, challenge, accept=True)
    upkeep.clear_abandoned()
    assert not Challenge.objects.exists()


def test_challenges_that_cannot_be_played_are_refused():
    ann, away = online(), person()
    guest = online(User.objects.create_user("Guest-1", kind="guest"))
    names = {"nobody": "no_such_player", ann.username: "self_challenge"}
    for name, code in {**names, away.username: "player_offline", "Guest-1": "rated_guest"}.items():
        with refused(code):
            challenges.challenge(ann, name, None, TableSettings(rated=True))
    with refused("rated_guest"):
        seeks.seek(guest, guest.connection, TableSettings(rated=True))


def test_seeks_and_challenges_are_rate_limited(wait):
    ann, bob = online(), online()
    limits = {20: lambda: seeks.seek(ann, ann.connection, CASUAL), 10: lambda: challenged(ann, bob)}
    for allowed, ask in limits.items():
        for _ in range(allowed):
            ask()
        with refused("rate_limited"):
            ask()
        wait(60)
        ask()
