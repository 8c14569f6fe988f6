import pytest

from accounts.models import User
from games.models import Game, Table
from games.play.chat import commands as chat
from games.play.commands import quitting, seats
from games.play.commands.tables import create_table
from games.play.settings import TableSettings
from games.rules import Colour
from tests.accounts.test_registration import register
from tests.support.tables import BLACK_WINS, Sitting, person, refused, tally
from tests.support.upkeep import clear_abandoned, clear_old

pytestmark = pytest.mark.django_db


def guest():
    return User.objects.create_user(f"Guest-{User.objects.count()}", kind="guest")


def test_a_visitor_plays_the_computer_and_registering_keeps_the_game(client):
    client.post("/play/computer/")
    game = Game.objects.get()
    assert game.black.is_guest
    quitting.resign(game.black, game.table_id)
    assert register(client, "Ann", password2="other").context["form"].errors
    assert Game.objects.get().black.is_guest
    register(client, "Ann")
    ann = client.get("/accounts/settings/").context["user"]
    assert (ann.username, ann.kind, tally(ann)) == ("Ann", "member", (0, 0, 1))
    assert Game.objects.get().black == ann


def test_nobody_registers_a_guests_name(client):
    assert "username" in register(client, "guest-1234").context["form"].errors


def test_a_guest_sits_only_by_invitation_and_never_rated():
    visitor, ann = guest(), person()
    for settings, code in (({}, "members_only"), ({"private": True, "rated": True}, "rated_guest")):
        table = create_table(ann, TableSettings(**settings))
        with refused(code):
            seats.sit(visitor, table.id, Colour.BLACK)
    with refused("members_only"):
        chat.say(visitor, table.id, "hello")
    with refused("members_only"):
        create_table(visitor, TableSettings())


def test_the_operator_turns_guests_and_registration_off(client, settings):
    settings.GUESTS_ALLOWED = settings.REGISTRATION_OPEN = False
    for path in ("/play/computer/", "/play/one-screen/", "/accounts/guest/"):
        assert client.post(path).url.startswith("/accounts/login/")
    assert register(client, "Ann").status_code == 403
    assert "Registration is closed" in client.get("/accounts/register/").text
    assert not User.objects.exists()


def test_unused_guests_are_cleared_and_opponents_histories_stay_whole(client, wait):
    idle = guest()
    client.post("/play/computer/")
    practised = Game.objects.get().black
    invited = Sitting(private=True, bob=guest()).play(BLACK_WINS)
    invited.disconnect(invited.bob)
    for days, left in (
        (0, [idle, practised, invited.bob]),
        (2, [practised, invited.bob]),
        (30, []),
    ):
        wait(days * 24 * 3600)
        clear_abandoned()
        clear_old()
        assert list(User.objects.filter(kind="guest", is_active=True).order_by("pk")) == left
    assert Game.objects.get().white == invited.bob


def test_clearing_a_guest_spares_the_table_of_a_challenge_to_them(wait):
    visitor, table = guest(), Sitting(start=False, private=True)
    Table.objects.update(owner=visitor)
    seats.leave(table.bob, table.id)
    seats.sit(visitor, table.id, Colour.WHITE)
    for user in (table.ann, visitor):
        seats.ready(user, table.id)
    seats.leave(visitor, table.id)
    wait(31 * 24 * 3600)
    clear_old()
    assert not Game.objects.get().white.is_active
