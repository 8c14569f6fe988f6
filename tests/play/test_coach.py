import pytest

from games.lobby.queries.ladder import ladder_of
from games.models import Game
from games.play import explanations
from games.play.commands import quitting, seats
from games.play.computer.commands import turn_coach_on
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour, Point
from games.rules.actions import parse_action
from games.upkeep import audit
from tests.rules.diagrams import laid_out
from tests.support.tables import BLACK_WINS, Sitting, person, play, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


def against_level(level, user, moves="", coached=False):
    table = seats.start_solo_game(user, TableSettings(computer=ComputerSeat(level, "white")))
    if coached:
        turn_coach_on(user, table.id, Game.objects.get(table=table).id)
    for point in moves.split():
        game = Game.objects.get(table=table)
        play(game.player(game.to_act), table.id, parse_action(point), game.turn_id)
    return Game.objects.get(table=table)


@pytest.mark.parametrize(
    ("diagram", "advice"),
    [
        ("XXXXO* OOOO", "You have a four. Make five!"),
        ("XXX* ... XOOOO", "White has a four. Block it now."),
        ("OOOO*", "White has an open four, and it is too late to stop five."),
        ("XXX* ... OOO", "You have an open three. Make it an open four."),
        ("OO*O", "White has a broken three. Block it, or it becomes an open four."),
        ("..O ..O OO*", "White could make a pair of open threes at the marked point."),
        ("..O* ..O OOO", "White has a pair of open threes, and one stone cannot stop both."),
        ("XOOO*", None),
    ],
)
def test_the_coach_names_the_most_urgent_thing(diagram, advice):
    said = explanations.of_danger(laid_out(diagram, "freestyle")[0], Colour.BLACK)
    assert (said and said["text"]) == advice


def test_a_hint_that_wins_comes_with_its_line():
    layout, point = laid_out("....X ....X OXXX*", "freestyle")
    hint = explanations.of_hint(layout, point, Colour.BLACK)
    assert hint["text"] == "Black wins with i9, which makes a four-three."
    assert len(hint["line"]) == 5
    quiet = explanations.of_hint(layout, Point.parse("a1"), Colour.BLACK)
    assert (quiet["text"], quiet["line"]) == ("a1 is a quiet move: it makes no three or four.", [])


def test_only_the_player_of_a_coached_game_is_advised(client):
    ann = person()
    plain, coached = (against_level(1, ann, "a1 h8 a15 i8 o1 j8", on) for on in (False, True))
    assert client.get(f"/tables/{coached.table_id}/coach/").json()["explanation"] is None
    client.force_login(ann)
    assert client.get(f"/tables/{plain.table_id}/coach/").status_code == 404
    advice = client.get(f"/tables/{coached.table_id}/coach/").json()["explanation"]
    assert advice["stones"] == ["h8", "i8", "j8"]
    rated = Sitting(ann=ann, rated=True)
    assert client.get(f"/tables/{coached.table_id}/coach/").json()["code"] == "no_hints"
    with refused("no_hints"):
        turn_coach_on(rated.bob, rated.id, rated.game.id)


def test_a_stale_tab_cannot_make_the_next_game_unscored():
    ann = person()
    game = against_level(1, ann, "h8 h9")
    with refused("game_over"):
        turn_coach_on(ann, game.table_id, "an-older-game")


def test_the_ladder_moves_up_on_a_win_without_the_coach(wait):
    ann = person()

    def ladder():
        shown = ladder_of(ann)
        return [rung["level"] for rung in shown["rungs"] if rung["beaten"]], shown["next"]["level"]

    assert ladder() == ([], 0)
    against_level(0, ann, BLACK_WINS, coached=True)
    assert (ladder(), tally(ann)) == (([], 0), (0, 0, 0))
    quitting.resign(ann, against_level(0, ann, "h8 h9").table_id)
    assert ladder() == ([], 0)
    against_level(0, ann, BLACK_WINS)
    assert ladder() == ([0], 1)
    wait(1)
    quitting.resign(ann, against_level(5, ann, "h8 h9").table_id)
    assert (ladder_of(ann)["next"]["level"], ladder_of(ann)["ahead"]["level"]) == (5, 1)
    assert (ladder(), tally(ann), list(audit.faults())) == (([0], 5), (1, 0, 2), [])
