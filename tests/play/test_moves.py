import pytest
from django.db import IntegrityError, transaction

from games.models import Move
from games.play.commands import quitting
from games.rules import Point
from tests.rules.diagrams import full_board_draw
from tests.support.tables import BLACK_WINS, Sitting, person, play, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_five_ends_the_game_and_scores_it_once():
    table = Sitting().play(BLACK_WINS)
    assert table.result == ("black", "five")
    assert table.shown["winning_line"] == ["h8", "h9", "h10", "h11", "h12"]
    with refused("game_over"):
        quitting.resign(table.bob, table.id)
    assert (tally(table.ann), tally(table.bob)) == ((1, 0, 0), (0, 0, 1))


def test_a_full_board_is_a_draw_for_both():
    table = Sitting(size=9).play(full_board_draw(9))
    assert table.result == (None, "board_full")
    assert tally(table.ann) == tally(table.bob) == (0, 1, 0)


@pytest.mark.parametrize(
    ("point", "code"),
    [
        ("h8", "occupied"),
        ("H8", "occupied"),
        ("z9", "off_board"),
        ("pass", "cannot_pass"),
    ],
)
def test_a_bad_point_is_refused(point, code):
    table = Sitting().play("h8")
    with refused(code):
        table.play(point)


def test_only_the_player_to_act_moves_and_only_on_the_current_turn():
    table, carol = Sitting(), person()
    first_turn = table.game.turn_id
    table.play("h8 h9")
    with refused("not_your_turn"):
        play(table.bob, table.id, Point.parse("a1"), table.game.turn_id)
    with refused("not_a_player"):
        play(carol, table.id, Point.parse("a1"), table.game.turn_id)
    with refused("stale_turn"):
        play(table.ann, table.id, Point.parse("a1"), first_turn)


def test_a_forbidden_point_is_marked_and_refused_with_its_reason():
    table = Sitting(rule="renju").play("h8 a1 h9 a3 i10 a5 j10 a7")
    assert table.shown["forbidden"] == ["h10"]
    with refused("forbidden") as refusal:
        table.play("h10")
    assert "double three" in refusal.value.message


def test_two_passes_draw_a_renju_game():
    table = Sitting(rule="renju").play("h8 h9 h10 pass a1 pass pass")
    assert table.result == (None, "passes")


def test_the_database_refuses_a_second_live_stone_on_a_point():
    Sitting().play("h8")
    twin = Move.objects.get()
    twin.pk, twin.number = None, 2
    with pytest.raises(IntegrityError), transaction.atomic():
        twin.save()
