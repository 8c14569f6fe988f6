import pytest

from games.history.games import paging
from games.history.games.queries import GameFilter, matching
from games.models import Game
from games.models.labels import OfferKind
from games.play.commands import offers, quitting, seats
from games.play.settings import TableSettings
from games.rules import Point
from games.rules.clock import TimeControl
from tests.support.tables import person, play, tally

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_two_share_a_screen_with_clocks_and_undo_and_no_score(wait):
    ann = person()
    table = seats.start_solo_game(ann, TableSettings(one_screen=True, clock=TimeControl(60)))
    for point in ("h8", "h9", "h10"):
        wait(5)
        play(ann, table.id, Point.parse(point), Game.objects.get().turn_id)
    offers.offer(ann, table.id, OfferKind.UNDO)
    game = Game.objects.get()
    assert (game.moves, game.black_ms, game.white_ms) == (["h8", "h9"], 55_000, 55_000)
    quitting.resign(ann, table.id)
    listed = paging.nearest(matching(ann, GameFilter(ann)), 10)
    assert [game.winner for game in listed] == ["white"]
    assert tally(ann) == (0, 0, 0)
