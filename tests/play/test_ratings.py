import pytest

from games.history.profiles import queries as stats
from games.models import Rating
from games.play.commands import quitting
from games.play.ratings import queries as ratings
from tests.support.tables import BLACK_WINS, Sitting

pytestmark = pytest.mark.usefixtures("db", "wait")


def test_a_rated_game_moves_both_ratings_under_its_rule_set_alone():
    table = Sitting(rule="standard", rated=True).play(BLACK_WINS)
    assert ratings.by_rule(table.ann.ratings.all()) == {
        "standard": {"rating": 1662, "deviation": 290, "provisional": True, "games": 1}
    }
    assert table.shown["rating_changes"] == {
        "black": {"before": 1500, "change": 162},
        "white": {"before": 1500, "change": -162},
    }


def test_casual_and_aborted_games_are_not_rated():
    Sitting().play(BLACK_WINS)
    aborted = Sitting(rated=True)
    quitting.abort(aborted.ann, aborted.id)
    assert not Rating.objects.exists()


def test_a_rating_settles_with_play_and_turns_provisional_with_absence(wait):
    table = Sitting(start=False, rated=True)
    for _ in range(20):
        table.start()
        table.agree(table.ann, "draw")
    for days, provisional in ((0, False), (400, True)):
        wait(days * 24 * 3600)
        assert ratings.by_rule(table.ann.ratings.all())["freestyle"]["provisional"] is provisional
        assert ratings.leaderboard("freestyle", provisional).count() == 2


def test_streaks_colours_and_head_to_head():
    table = Sitting(start=False)
    for loser in (table.bob, table.bob, table.bob, table.ann, table.bob):
        table.start()
        quitting.resign(loser, table.id)
    figures = stats.player_stats(table.ann)
    assert figures["streak"] == {"current": 1, "best": 3}
    assert figures["by_colour"]["white"] == {"games": 2, "wins": 1, "draws": 0, "losses": 1}
    assert stats.rivals(table.ann, None) == [
        {"opponent": table.bob.username, "games": 5, "wins": 4, "draws": 0, "losses": 1}
    ]
