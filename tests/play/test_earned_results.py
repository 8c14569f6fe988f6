"""Of each ending: did the loser see this game, and have their time?"""

from datetime import timedelta

import pytest

from games.lobby.commands import challenges
from games.models import Challenge, Game, Rating, Score
from games.play.commands import deadlines, presence, quitting, seats
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour, Point
from games.rules.clock import TimeControl
from games.rules.openings import Opening
from games.upkeep import audit
from tests.support.tables import Sitting, connect, person, play, refused
from tests.support.upkeep import clear_abandoned

pytestmark = pytest.mark.usefixtures("db", "wait")

LONG = TimeControl(1200, 10)
WITH_CHOICES = [opening for opening in Opening if opening.has_choices]


def first_turn_of(opening):
    """All that the opener does before the other has to act."""
    if not opening.has_choices or opening in (Opening.SWAP1, Opening.TARAGUCHI10):
        return "h8"
    return "h8 h9 j10 declare:2" if opening == Opening.YAMAGUCHI else "h8 h9 j10"


def sitting(opening, **settings):
    return Sitting(rule="renju", opening=opening, **settings)


def assert_unscored(table):
    assert table.result == (None, "aborted")
    assert not Score.objects.exists()
    assert not Rating.objects.exists()
    assert list(audit.faults()) == []


@pytest.mark.parametrize("opening", Opening)
@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("clock", [LONG, TimeControl(600, 0, 50), None])
def test_someone_who_never_came_is_not_scored(wait, opening, rated, clock):
    table = sitting(opening, rated=rated, clock=clock)
    table.disconnect(table.bob)
    for point in first_turn_of(opening).split():
        wait(44)
        table.play(point)
    wait(50.3 if clock and clock.per_move else 60)
    assert_unscored(table)


@pytest.mark.parametrize("opening", Opening)
@pytest.mark.parametrize("played", [False, True])
def test_leaving_costs_nothing_while_abort_is_free(opening, played):
    # In swap1 a single stone is the whole opening, and so binds the one who sees it.
    stone = "h8" if played and opening != Opening.SWAP1 else ""
    table = sitting(opening, rated=True, clock=LONG).play(stone)
    assert table.shown["may_abort_in"] == {"black": 0, "white": 0}
    seats.leave(table.bob, table.id)
    assert_unscored(table)


def test_resigning_gives_no_rating_to_someone_who_never_acted():
    table = Sitting(rated=True).play("h8")
    quitting.resign(table.ann, table.id)
    assert_unscored(table)


@pytest.mark.parametrize("opening", WITH_CHOICES)
def test_someone_at_the_table_thinks_about_an_opening_on_their_clock(wait, opening):
    table = sitting(opening, rated=True, clock=LONG)
    for point in first_turn_of(opening).split():
        wait(100)
        table.play(point)
    wait(1100)
    assert (table.result, table.shown["abort_in"]) == (None, None)
    assert table.play("choose:white").shown["clocks"]["white"] >= 100


@pytest.mark.parametrize("opening", [o for o in WITH_CHOICES if o != Opening.TARAGUCHI10])
@pytest.mark.parametrize(
    ("way_out", "reason"), [("leave", "left"), ("close", "disconnected"), ("wait", "timeout")]
)
def test_a_rated_opening_once_seen_cannot_be_dropped_for_free(wait, opening, way_out, reason):
    table = sitting(opening, rated=True, clock=LONG).play(first_turn_of(opening))
    with refused("too_late_to_abort"):
        quitting.abort(table.bob, table.id)
    if way_out == "leave":
        seats.leave(table.bob, table.id)
    elif way_out == "close":
        table.disconnect(table.bob)
    wait(1201)
    assert table.result == ("black", reason)


def test_an_opening_is_seen_when_its_chooser_comes_to_the_table():
    table = Sitting(opening="swap2", rated=True, clock=LONG)
    table.disconnect(table.bob)
    assert not table.play("h8 h9 j10").shown["underway"]
    table.reconnect(table.bob)
    assert (table.shown["underway"], table.shown["may_abort_in"]) == (True, {})


class TestChallenges:
    @pytest.fixture(autouse=True)
    def _challenge(self, db, wait):
        self.ann, self.bob = person(), person()
        self.tab = connect(self.ann, None)
        connect(self.bob, None)
        settings = TableSettings(rated=True, clock=TimeControl(60))
        challenges.challenge(self.ann, self.bob.username, Colour.BLACK, settings)
        self.id = Challenge.objects.get().pk

    def accept(self):
        challenges.answer_challenge(self.bob, self.id, accept=True)

    def test_one_lapses_with_its_sender(self, wait):
        presence.depart(self.tab)
        with refused("player_offline"):
            self.accept()
        wait(3)
        with refused("challenge_gone"):
            self.accept()
        clear_abandoned()
        assert not Challenge.objects.exists()

    def test_one_outlives_a_change_of_page_and_one_of_two_tabs(self, wait):
        presence.depart(self.tab)
        wait(2)
        second = connect(self.ann, None)
        connect(self.ann, None)
        presence.depart(second)
        wait(5)
        clear_abandoned()
        self.accept()
        assert Game.objects.get().black == self.ann

    def test_the_clock_starts_when_its_player_first_reaches_the_table(self, wait):
        self.accept()
        table_id = Game.objects.get().table_id
        wait(20)
        tab = connect(self.ann, table_id)
        presence.depart(tab)
        wait(5)
        connect(self.ann, table_id)
        play(self.ann, table_id, Point.parse("h8"), Game.objects.get().turn_id)
        assert Game.objects.get().black_ms == 55_000


class TestAPrivateGameWithNoClock:
    @pytest.mark.parametrize("played", ["", "h8", "h8 h9"])
    def test_it_waits(self, wait, played):
        table = Sitting(private=True).play(played)
        table.disconnect(table.bob)
        wait(timedelta(days=60))
        with refused("cannot_claim"):
            quitting.claim(table.ann, table.id, win=True)
        assert table.result is None

    def test_the_one_who_stayed_can_get_up_without_a_loss(self, wait):
        table = Sitting(private=True).play("h8 h9")
        table.disconnect(table.bob)
        wait(179)
        assert table.shown["may_abort_in"] == {"black": 1}
        with refused("too_late_to_abort"):
            quitting.abort(table.ann, table.id)
        wait(1)
        seats.leave(table.ann, table.id)
        assert_unscored(table)

    def test_it_ends_unscored_when_both_have_forgotten_it(self, wait):
        table = Sitting(private=True).play("h8 h9")
        table.disconnect(table.ann)
        table.disconnect(table.bob)
        wait(timedelta(days=29))
        assert table.result is None
        wait(timedelta(days=1))
        assert table.result == (None, "abandoned")


@pytest.mark.parametrize(
    ("give_up", "colour", "result"),
    [
        (quitting.resign, Colour.BLACK, ("white", "resigned")),
        (quitting.resign, Colour.WHITE, ("black", "resigned")),
        (seats.leave, Colour.BLACK, ("white", "left")),
        (seats.leave, None, ("", "aborted")),
    ],
)
def test_on_one_screen_the_colour_that_gives_up_is_named(give_up, colour, result):
    ann = person()
    table = seats.start_solo_game(ann, TableSettings(one_screen=True))
    for point in ("h8", "h9", "h10"):
        play(ann, table.id, Point.parse(point), Game.objects.get().turn_id)
    give_up(ann, table.id, colour)
    assert Game.objects.values_list("winner", "reason").get() == result


@pytest.mark.parametrize("give_up", [quitting.resign, seats.leave])
def test_nobody_gives_up_for_their_opponent(give_up):
    table = Sitting().play("h8 h9")
    give_up(table.ann, table.id, Colour.WHITE)
    assert table.game.winner == "white"


def test_a_timed_game_with_the_computer_that_was_never_opened_is_no_loss(wait):
    settings = TableSettings(clock=TimeControl(10), computer=ComputerSeat())
    table = seats.start_solo_game(person(), settings)
    wait(11)
    deadlines.enforce_deadline(table.id)
    assert Game.objects.get().reason == "aborted"
