"""Offers, chat, the engine and removed accounts, at a slow table."""

import pytest

from accounts.models import User
from games.community.guests.merging import merge
from games.community.moderation.complaints import block
from games.community.moderation.sanctions import ban
from games.community.privacy.erasure import delete_account
from games.learning.analysis import commands as analysis
from games.learning.reviews.commands import request_review
from games.models import Analysis, Challenge, Notification, Plan, Table
from games.play.chat.commands import say
from games.play.commands import offers, quitting, seats
from games.play.commands.tables import create_table
from games.play.slow import plans
from games.play.slow.commands import begin_vacation
from games.rules import Colour
from games.rules.position import Position
from games.upkeep import audit
from tests.support.slow import DAY, SlowGame, challenge, inbox, kinds, slow
from tests.support.tables import BLACK_WINS, Sitting, person, refused

MOVES = "h8 i9 i7 g9 h9 h7 g6 j8 f7"


@pytest.fixture
def table(db, wait):
    yield SlowGame(person("Ann"), person("Bob")).play(MOVES)
    assert list(audit.faults()) == []


def test_a_draw_offer_waits_through_the_offerers_own_move(table, wait):
    made = table.offer(table.bob, "draw")
    table.play("a1")
    wait(2 * DAY)
    assert "Bob offers a draw." in inbox(table.ann)
    offers.answer(table.ann, table.id, made, accept=True)
    assert (inbox(table.ann), inbox(table.bob)) == (["You drew with Bob."], ["You drew with Ann."])


def test_a_conditional_move_does_not_answer_an_offer_but_a_real_one_does(table):
    table.prepare(table.ann, "a1 b1")
    table.offer(table.bob, "draw")
    table.play("a1 a2")
    assert kinds(table.ann) == ["offer", "your_move"]
    table.play("b2")
    assert (table.shown["offer"], kinds(table.ann)) == (None, [])


def test_a_takeback_waits_and_hands_back_a_whole_turn(table, wait):
    made = table.offer(table.ann, "undo")
    wait(2 * DAY)
    assert "Ann asks for a takeback." in inbox(table.bob)
    offers.answer(table.bob, table.id, made, accept=True)
    assert (kinds(table.ann), kinds(table.bob), table.days_left) == (["your_move"], [], 3)
    with refused("no_restart"):
        table.offer(table.ann, "restart")


def test_a_refusal_is_told_to_whoever_offered(table):
    offers.answer(table.bob, table.id, table.offer(table.ann, "draw"), accept=False)
    assert (inbox(table.ann), kinds(table.bob)) == (["Bob declined a draw."], ["your_move"])


def test_messages_merge_into_one_notification_unless_blocked(table):
    say(table.bob, table.id, "Hello")
    say(table.bob, table.id, "Are you there?")
    say(person(), table.id, "A spectator")
    assert inbox(table.ann) == ["Bob wrote 2 messages in your game."]
    block(table.ann, table.bob)
    say(table.bob, table.id, "Again")
    assert inbox(table.ann) == []


def position(moves):
    return Position("freestyle", 15, tuple(moves.split()))


@pytest.mark.parametrize(
    "moves",
    [
        MOVES,
        f"{MOVES} a1 a2",
        "f7 j8 g6 h7 h9 g9 i7 i9 h8",
        "h8 g9 g7 i9 h9 h7 i6 f8 j7",
        MOVES.removesuffix(" f7"),
    ],
    ids=["itself", "further on", "in another order", "mirrored", "a move ago"],
)
def test_the_engine_does_not_look_at_ones_own_game(table, moves):
    for user in (table.ann, table.bob):
        with refused("own_slow_game"):
            analysis.ask(user, Analysis.Kind.values[0], position(moves))
        with refused("own_slow_game"):
            analysis.play_from(user, position(moves))
    quitting.resign(table.bob, table.id)
    assert analysis.ask(table.ann, Analysis.Kind.values[0], position(moves))


def test_the_engine_still_serves_them_for_everything_else(table, client):
    assert analysis.ask(table.ann, Analysis.Kind.values[0], position("h8 i9 i7 a1"))
    assert request_review(table.ann, Sitting(ann=table.ann).play(BLACK_WINS).game)
    client.force_login(table.ann)
    assert client.get("/analysis/").status_code == 200


@pytest.mark.parametrize("remove", [lambda user: ban(user, "Spam"), delete_account])
def test_removing_someone_ends_all_their_games_and_offers(table, remove):
    bob = table.bob
    rated, fresh = SlowGame(bob=bob, rated=True).play("h8 i8"), SlowGame(bob)
    offered = create_table(bob, slow()).id
    seats.sit(bob, offered, Colour.BLACK)
    challenge(bob, table.ann)
    plans.save_notes(bob, table.id, "Mine", 0)
    begin_vacation(bob, 3)
    remove(bob)
    assert [game.result for game in (table, rated, fresh)] == [
        ("black", "left"),
        ("black", "left"),
        (None, "aborted"),
    ]
    assert rated.ann.ratings.get().pace == "slow"
    assert not Table.objects.filter(closed_at=None).exists()
    assert not Challenge.objects.exists()
    assert kinds(table.ann) == kinds(fresh.bob) == ["result"]
    kept = remove is not delete_account
    assert [Plan.objects.exists(), bob.vacations.exists(), bob.notifications.exists()] == [kept] * 3


def test_a_guests_game_moves_to_their_account_with_its_notes(table):
    guest, member = User.objects.create(username="Guest-1", kind=User.Kind.GUEST), person()
    invited = create_table(table.ann, slow(private=True)).id
    seats.sit(table.ann, invited, Colour.WHITE)
    seats.sit(guest, invited, Colour.BLACK)
    plans.save_notes(guest, invited, "Mine", 0)
    begin_vacation(member, 2)
    merge(guest.pk, member)
    game = Table.objects.get(pk=invited).game
    assert (game.black, game.plans.get().user, game.table.owner) == (member, member, table.ann)
    assert (game.deadline - game.started_at).days == 2 + 3
    assert inbox(member) == ["It is your move against Ann."]


def test_the_audit_finds_a_lost_notification_and_lines_left_behind(db):
    table = SlowGame().play("h8")
    Notification.objects.filter(kind="your_move").delete()
    Plan.objects.create(game=table.game, user=table.bob, lines=[["a1", "a2"]])
    assert [fault.split(": ")[1] for fault in audit.faults()] == [
        "its players' inboxes do not say whose turn or offer it is",
        "it has conditional moves that can no longer be played",
    ]
