"""A change that adds a query to one of these steps must change its number here."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.play.commands import moves, seats
from games.rules import Point
from tests.support.tables import BLACK_WINS, Sitting, connect, person

pytestmark = pytest.mark.django_db

PAGES = {
    "/": 15,
    "/tables/{table}/": 6,
    "/games/": 5,
    "/games/{game}/": 5,
    "/players/{name}/": 24,
    "/leaderboard/": 6,
    "/tournaments/": 7,
    "/puzzles/": 15,
    "/learn/": 4,
    "/studies/": 7,
}


@contextmanager
def counted(counts, step):
    """Without savepoints, and the lock that only PostgreSQL takes in a statement of its own."""
    with CaptureQueriesContext(connection) as queries:
        yield
    left_out = ("SAVEPOINT", "RELEASE", "SELECT 1 FROM games_table")
    counts[step] = sum(not query["sql"].startswith(left_out) for query in queries)


@pytest.mark.parametrize("games", [1, 4])
def test_main_pages(client, games):
    ann, counts = person(), {}
    for _ in range(games):
        sitting = Sitting(ann=ann, rated=True).play(BLACK_WINS)
    client.force_login(ann)
    for page in PAGES:
        path = page.format(table=sitting.id, game=sitting.game.pk, name=ann.username)
        client.get(path)
        with counted(counts, page):
            assert client.get(path).status_code == 200, path
    assert counts == PAGES


def test_the_steps_of_a_rated_game():
    sitting, counts = Sitting(start=False, rated=True), {}
    seats.ready(sitting.ann, sitting.id)
    with counted(counts, "start"):
        seats.ready(sitting.bob, sitting.id)
    sitting.disconnect(sitting.bob)
    with counted(counts, "open a socket"):
        connect(sitting.bob, sitting.id)
    *first, before_last, last = BLACK_WINS.split()
    turn_id = sitting.play(first).game.turn_id
    sitting.play([before_last])
    with counted(counts, "end"):
        moves.play_all([moves.Play(sitting.ann, sitting.id, Point.parse(last), turn_id + 1)])
    assert Game.objects.get().black_rating_after > 1500
    assert counts == {"start": 14, "open a socket": 14, "end": 31}
