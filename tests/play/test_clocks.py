import pytest

from games.models import Move
from games.play.commands import offers, quitting
from games.rules.clock import TimeControl
from tests.support.tables import Sitting, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_a_move_costs_its_time_and_earns_the_increment(wait):
    table = Sitting(clock=TimeControl(60, 2))
    wait(10)
    table.play("h8")
    wait(4)
    assert table.shown["clocks"] == {"black": 52, "white": 56, "running": "white", "move": None}
    row = Move.objects.get()
    assert (row.spent_ms, row.black_ms, row.white_ms) == (10_000, 52_000, 60_000)


@pytest.mark.parametrize(("lag_ms", "left"), [(0, 58), (120, 58.12), (5000, 58.3)])
def test_measured_lag_is_forgiven_up_to_a_cap(wait, lag_ms, left):
    table = Sitting(clock=TimeControl(60))
    wait(2)
    assert table.play("h8", lag_ms).shown["clocks"]["black"] == left


def test_the_flag_falls_with_nobody_connected(wait):
    table = Sitting(clock=TimeControl(30)).play("h8 h9")
    table.disconnect(table.ann)
    table.disconnect(table.bob)
    wait(30)
    assert table.result is None
    wait(0.3)
    assert table.result == ("white", "timeout")
    assert table.shown["clocks"]["black"] == 0


def test_the_limit_per_move_flags_a_player_with_time_in_hand(wait):
    table = Sitting(clock=TimeControl(600, 0, 10)).play("h8 h9 h10")
    wait(11)
    assert table.result == ("black", "timeout")


def test_nothing_rescues_a_player_whose_time_is_up(wait):
    table = Sitting(clock=TimeControl(30)).play("h8 h9")
    draw = table.offer(table.bob, "draw")
    wait(30.1)
    with refused("game_over"):
        table.play("h10")
    wait(1)
    with refused("game_over"):
        offers.answer(table.ann, table.id, draw, accept=True)


@pytest.mark.parametrize("played", ["", "h8"])
def test_a_minute_without_a_first_move_aborts_unscored(wait, played):
    table = Sitting().play(played)
    wait(59)
    assert table.result is None
    wait(1)
    assert table.result == (None, "aborted")
    assert tally(table.ann) == tally(table.bob) == (0, 0, 0)


def test_abort_closes_once_both_have_moved_even_after_a_takeback(wait):
    table = Sitting().play("h8 h9")
    table.agree(table.ann, "undo")
    with refused("too_late_to_abort"):
        quitting.abort(table.ann, table.id)
    wait(3600)
    assert table.result is None


def test_a_flag_before_both_have_moved_costs_no_rating(wait):
    table = Sitting(rated=True, clock=TimeControl(600, 0, 3)).play("h8")
    wait(4)
    assert table.result == (None, "aborted")
