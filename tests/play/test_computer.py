import pytest

from games.play.commands import seats
from games.play.computer.commands import ask_hint, claim_turns
from games.play.settings import ComputerSeat, TableSettings
from games.rules.clock import TimeControl
from tests.support.tables import Sitting, person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_a_turn_is_claimed_once_and_falls_due_again_if_nothing_comes_of_it(wait):
    table = seats.start_solo_game(person(), TableSettings(computer=ComputerSeat(seat="black")))
    assert [game.table_id for game, _ in claim_turns(5, 2)] == [table.id]
    assert claim_turns(5, 2) == []
    wait(30)
    assert [game.table_id for game, _ in claim_turns(5, 2)] == [table.id]


def computer_to_move(level=8, **settings):
    computer = ComputerSeat(level, "black")
    return seats.start_solo_game(person(), TableSettings(computer=computer, **settings))


def test_thinking_time_is_shared_out_and_the_longest_wait_is_served_first(wait):
    tables = []
    for _ in range(20):
        tables.append(computer_to_move().id)
        wait(0.01)
    claimed = claim_turns(2, 2) + claim_turns(1, 2)
    assert [(game.table_id, turn.seconds) for game, turn in claimed] == [
        (t, 0.2) for t in tables[:3]
    ]


def test_it_thinks_two_seconds_and_less_on_a_short_clock(wait):
    for clock, seconds in ((None, 2), (TimeControl(10), 0.5), (TimeControl(600, 5, 2), 1)):
        computer_to_move(clock=clock)
        assert [turn.seconds for _, turn in claim_turns(1, 8)] == [seconds]


def test_only_level_1_is_claimed_while_the_search_compiles():
    computer_to_move(level=2)
    classic = computer_to_move(level=1)
    assert [game.table_id for game, _ in claim_turns(5, 2, highest_level=1)] == [classic.id]


def test_no_hint_against_a_person_or_during_a_rated_game():
    ann = person()
    practice = seats.start_solo_game(ann, TableSettings(computer=ComputerSeat()))
    assert ask_hint(ann, practice.id, 1).level == 8
    rated = Sitting(ann=ann, rated=True)
    for table_id in (rated.id, practice.id):
        with refused("no_hints"):
            ask_hint(ann, table_id, 1)
