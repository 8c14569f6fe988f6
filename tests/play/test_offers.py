import pytest

from games.models import Game, Move
from games.models.labels import OfferKind
from games.play.commands import offers, seats
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Point
from games.rules.clock import TimeControl
from tests.support.tables import Sitting, person, play, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


@pytest.mark.parametrize(("played", "kept"), [("h8 h9 h10", 2), ("h8 h9 h10 h11", 2), ("h8", 0)])
def test_a_takeback_rewinds_to_the_askers_turn_and_deletes_no_row(played, kept):
    table = Sitting().play(played)
    turn_id = table.game.turn_id
    table.agree(table.ann, "undo")
    assert table.game.moves == played.split()[:kept]
    assert table.shown["to_act"] == table.ann.username
    assert table.game.turn_id > turn_id
    marked = Move.objects.exclude(taken_back_at=None).order_by("number")
    assert [row.action for row in marked] == played.split()[kept:]
    assert table.play(played.split()[kept:]).game.moves == played.split()


def test_a_takeback_returns_the_clocks(wait):
    table = Sitting(clock=TimeControl(60, 2))
    history = []
    for point in ["h8", "h9", "h10", "h11"]:
        history.append(table.shown["clocks"])
        wait(7)
        table.play(point)
    for clocks in (history[2], history[0]):
        wait(3)
        table.agree(table.ann, "undo")
        assert table.shown["clocks"] == clocks


def test_there_is_no_takeback_before_ones_first_move():
    table = Sitting().play("h8")
    with refused("nothing_to_undo"):
        table.offer(table.bob, "undo")


def test_a_move_voids_the_offer_but_an_offer_does_not_spoil_a_move():
    table = Sitting().play("h8 h9")
    turn_id = table.game.turn_id
    offer = table.offer(table.bob, "undo")
    play(table.ann, table.id, Point.parse("h10"), turn_id)
    with refused("offer_gone"):
        offers.answer(table.ann, table.id, offer, accept=True)


def test_an_answer_is_to_one_offer_and_from_its_recipient():
    table, carol = Sitting().play("h8 h9"), person()
    takeback = table.offer(table.ann, "undo")
    with refused("offer_open"):
        table.offer(table.bob, "draw")
    with refused("not_your_offer"):
        offers.answer(table.ann, table.id, takeback, accept=True)
    with refused("not_your_offer"):
        offers.withdraw(table.bob, table.id, takeback)
    with refused("not_a_player"):
        offers.answer(carol, table.id, takeback, accept=True)
    offers.withdraw(table.ann, table.id, takeback)
    table.offer(table.ann, "draw")
    with refused("offer_gone"):
        offers.answer(table.bob, table.id, takeback, accept=True)


def test_each_refusal_doubles_the_wait(wait):
    table = Sitting().play("h8 h9")
    for seconds in (5, 10, 20):
        offers.answer(table.bob, table.id, table.offer(table.ann, "draw"), accept=False)
        wait(seconds - 1)
        with refused("offer_too_soon"):
            table.offer(table.ann, "draw")
        wait(1)
    table.agree(table.ann, "draw")
    assert table.result == (None, "agreed")


def test_withdrawing_over_and_over_is_slowed_too():
    table = Sitting()
    for _ in range(3):
        offers.withdraw(table.ann, table.id, table.offer(table.ann, "draw"))
    with refused("offer_too_soon"):
        table.offer(table.ann, "draw")


def test_a_restart_ends_the_game_unscored_and_begins_another():
    table = Sitting().play("h8 h9")
    first = table.game.id
    table.agree(table.bob, "restart")
    assert Game.objects.get(pk=first).reason == "restarted"
    assert (table.game.moves, table.game.black, table.result) == ([], table.ann, None)
    assert tally(table.ann) == tally(table.bob) == (0, 0, 0)


@pytest.mark.parametrize("kind", ["undo", "restart"])
def test_a_rated_game_has_no_takeback_or_restart(kind):
    table = Sitting(rated=True).play("h8 h9")
    with refused("rated_game"):
        table.offer(table.ann, kind)


def test_the_computer_grants_a_takeback_and_its_late_reply_is_dropped():
    ann = person()
    table = seats.start_solo_game(ann, TableSettings(computer=ComputerSeat()))
    play(ann, table.id, Point.parse("h8"), 1)
    thinking = Game.objects.get()
    offers.offer(ann, table.id, OfferKind.UNDO)
    assert (Game.objects.get().moves, Game.objects.get().computer_due_at) == ([], None)
    play(ann, table.id, Point.parse("a1"), Game.objects.get().turn_id)
    with refused("stale_turn"):
        play(thinking.white, table.id, Point.parse("h9"), thinking.turn_id)
