import pytest

from games.models import Seat
from games.play.commands import quitting
from games.play.queries.opening import opening_choices
from games.rules.clock import TimeControl
from tests.support.tables import Sitting, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_players_take_their_clocks_seats_and_results_through_a_swap(wait):
    table = Sitting(opening="swap2", clock=TimeControl(100, 5), rated=True)
    for action, seconds in (("h8", 10), ("a1", 10), ("h9", 10), ("choose:black", 1)):
        wait(seconds)
        table.play(action)
    assert (table.game.black, table.game.white) == (table.bob, table.ann)
    assert Seat.objects.get(colour="black").user == table.bob
    assert table.shown["clocks"] == {"black": 104, "white": 75, "running": "white", "move": None}
    table.play("a2 h10 a3 h11 a4 h12")
    assert (tally(table.bob), tally(table.ann)) == ((1, 0, 0), (0, 0, 1))
    assert table.bob.scores.get().colour == "black"
    assert table.bob.ratings.get().rating > 1500 > table.ann.ratings.get().rating


def test_the_clock_of_whoever_must_choose_runs(wait):
    table = Sitting(opening="swap", clock=TimeControl(20)).play("h8 a1 h9")
    wait(21)
    assert table.result == ("black", "timeout")


def test_the_opener_alternates_on_a_rematch_and_stays_on_a_restart():
    table = Sitting(opening="swap").play("h8 a1 h9 choose:black")
    table.agree(table.ann, "restart")
    assert table.game.black == table.ann
    table.play("h8 a1 h9 choose:black")
    quitting.resign(table.ann, table.id)
    table.start()
    assert table.game.black == table.bob


def test_a_symmetric_offer_is_refused_with_its_twin_named():
    table = Sitting(rule="renju", opening="rif").play("h8 h9 i8 choose:white i9 propose:g7")
    with refused("symmetric") as refusal:
        table.play("propose:j7")
    assert refusal.value.message.startswith("j7 mirrors g7")


def test_choices_are_stored_with_who_made_them():
    table = Sitting(rule="renju", opening="soosyrv8")
    table.play("h8 h9 j10 choose:black a1 declare:1 choose:black propose:b2 b2")
    ann, bob = table.ann.username, table.bob.username
    assert table.game.moves == ["h8", "h9", "j10", "a1", "b2"]
    assert opening_choices(table.game) == [
        {"after": 3, "by": bob, "type": "choose", "colour": "black"},
        {"after": 4, "by": ann, "type": "declare", "count": 1},
        {"after": 4, "by": bob, "type": "choose", "colour": "black"},
        {"after": 4, "by": bob, "type": "propose", "point": "b2"},
    ]
