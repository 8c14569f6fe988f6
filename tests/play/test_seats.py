import pytest

from games.models import Seat, Table
from games.play.commands import deadlines, quitting, seats
from games.play.commands.tables import MAX_OPEN_TABLES, create_table
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour
from tests.support import upkeep
from tests.support.tables import BLACK_WINS, Sitting, person, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")

AGAINST_COMPUTER = TableSettings(computer=ComputerSeat())


def test_the_game_begins_when_both_have_pressed_start():
    table = Sitting(start=False)
    seats.ready(table.ann, table.id)
    seats.ready(table.ann, table.id, False)
    seats.ready(table.bob, table.id)
    assert table.game is None
    seats.ready(table.ann, table.id)
    assert (table.game.black, table.game.white) == (table.ann, table.bob)


def test_a_taken_seat_is_refused():
    table, carol = Sitting(start=False), person()
    with refused("seat_taken"):
        seats.sit(carol, table.id, Colour.BLACK)
    with refused("not_seated"):
        seats.ready(carol, table.id)


def test_changing_seats_frees_the_old_one():
    table = Sitting(start=False)
    seats.leave(table.bob, table.id)
    seats.sit(table.ann, table.id, Colour.WHITE)
    assert list(Seat.objects.values_list("colour", "user")) == [("white", table.ann.pk)]
    elsewhere = create_table(table.bob, TableSettings())
    seats.sit(table.ann, elsewhere.id, Colour.BLACK)
    assert Seat.objects.get().table == elsewhere
    assert table.table.closed_at is not None


def test_nobody_sits_elsewhere_while_a_person_waits_for_their_move():
    table = Sitting()
    elsewhere = create_table(table.ann, TableSettings())
    with refused("already_playing"):
        seats.sit(table.ann, elsewhere.id, Colour.BLACK)
    with refused("already_playing"):
        seats.start_solo_game(table.ann, AGAINST_COMPUTER)


def test_a_game_against_the_computer_waits_while_its_player_plays_a_person(wait):
    ann = person()
    practice = seats.start_solo_game(ann, AGAINST_COMPUTER)
    Sitting(ann=ann)
    wait(7 * 24 * 3600)
    deadlines.enforce_deadline(practice.id)
    upkeep.clear_abandoned()
    assert Table.objects.get(pk=practice.id).game.is_live
    assert practice.seats.count() == 2


def test_the_seat_opposite_the_computer_is_its_makers():
    table, carol = create_table(person(), AGAINST_COMPUTER), person()
    with refused("seat_reserved"):
        seats.sit(carol, table.id, Colour.BLACK)


def test_colours_alternate_on_a_rematch_and_the_counters_run_on():
    table = Sitting().play(BLACK_WINS)
    first = table.game
    table.start()
    assert (table.game.black, table.game.white) == (table.bob, table.ann)
    assert table.game.version > first.version
    assert table.game.turn_id > first.turn_id
    assert Seat.objects.get(colour="black").user == table.bob


def test_colours_stay_after_an_abort():
    table = Sitting()
    quitting.abort(table.bob, table.id)
    table.start()
    assert table.game.black == table.ann


def test_first_ready_gives_black_to_whoever_pressed_first(wait):
    table = Sitting(start=False, colours="first_ready")
    seats.ready(table.bob, table.id)
    wait(1)
    seats.ready(table.ann, table.id)
    assert table.game.black == table.bob


def test_random_colours_fall_both_ways():
    table, blacks = Sitting(start=False, colours="random"), set()
    for _ in range(40):
        table.start()
        blacks.add(table.game.black)
        quitting.abort(table.ann, table.id)
    assert blacks == {table.ann, table.bob}


def test_leaving_loses_the_game_and_frees_the_seat():
    table = Sitting().play("h8 h9")
    seats.leave(table.ann, table.id)
    assert table.result == ("white", "left")
    assert (tally(table.ann), tally(table.bob)) == ((0, 0, 1), (1, 0, 0))
    assert Seat.objects.get().user == table.bob


def test_open_tables_are_limited_and_unused_ones_close(wait):
    ann = person()
    for _ in range(MAX_OPEN_TABLES):
        create_table(ann, TableSettings())
    with refused("too_many_tables"):
        create_table(ann, TableSettings())
    wait(301)
    upkeep.clear_abandoned()
    assert not Table.objects.filter(closed_at=None).exists()
    closed = Table.objects.first()
    seats.sit(ann, closed.id, Colour.BLACK)
    assert Table.objects.get(closed_at=None) == closed


@pytest.mark.parametrize(("private", "seconds"), [(False, 180), (True, 24 * 3600)])
def test_an_absent_players_seat_is_freed_in_time(wait, private, seconds):
    table = Sitting(start=False, private=private)
    table.disconnect(table.bob)
    for step, seated in ((seconds - 1, 2), (2, 1)):
        wait(step)
        upkeep.clear_abandoned()
        assert Seat.objects.count() == seated


def test_going_away_takes_back_start():
    table = Sitting(start=False)
    seats.ready(table.ann, table.id)
    table.disconnect(table.ann)
    seats.ready(table.bob, table.id)
    assert table.game is None


def test_practising_keeps_ones_seat_and_unplayed_games_do_not_pile_up():
    table = Sitting(start=False)
    for _ in range(MAX_OPEN_TABLES + 1):
        latest = seats.start_solo_game(table.ann, AGAINST_COMPUTER)
    assert {seat.table_id for seat in table.ann.seats.all()} == {table.id, latest.id}
