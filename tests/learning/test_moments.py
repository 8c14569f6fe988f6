"""What a review says in words, and what a profile gathers from reviews."""

import pytest
from django.utils import translation

from games.learning.reviews import commands as reviews
from games.learning.reviews.habits import habits_of
from games.learning.reviews.queries import review_report
from games.learning.reviews.subjects import review_of
from tests.support.engine_jobs import work
from tests.support.tables import Sitting

pytestmark = pytest.mark.usefixtures("db", "wait")

LEFT_THREE = "h8 h9 i8 i10 j8 a1 k8 l8 g8"


def reviewed(engine, moves, **settings):
    table = Sitting(**settings).play(moves)
    reviews.request_review(table.ann, table.game)
    work(engine)
    return table


@pytest.mark.any_database
def test_a_review_leads_with_the_three_that_was_left_and_shows_how_it_wins(engine):
    review = review_of(reviewed(engine, LEFT_THREE).game)
    report = review_report(review)
    assert 1 <= len(report["moments"]) <= 3
    moment = next(moment for moment in report["moments"] if moment["number"] == 6)
    reason = moment["reason"]
    assert reason["text"] == "a1 leaves an open three unblocked, so Black can make an open four."
    assert (reason["stones"], reason["after_moves"]) == (["h8", "i8", "j8"], 6)
    assert reason["line"][-1]["text"].endswith("makes five in a row.")
    assert set(moment["accepted"]) <= {"g8", "k8"}
    assert report["ending"]["text"] == "Black made an open four with move 7, and went on to five."
    with translation.override("zh-hans"):
        assert "活三" in review_report(review)["moments"][-1]["reason"]["text"]


def test_a_profile_counts_lapses_by_colour_and_tells_others_only_of_public_games(engine):
    table = reviewed(engine, LEFT_THREE)
    ann, bob = table.ann, table.bob
    reviewed(engine, LEFT_THREE, ann=ann, bob=bob, private=True)

    def left_threes(player, viewer):
        rows = habits_of(player, viewer)["rows"]
        return [(r["black"], r["white"]) for r in rows if r["lesson"].name == "block-a-three"]

    assert (left_threes(bob, bob), left_threes(bob, None)) == ([(0, 2)], [(0, 1)])
    assert left_threes(ann, ann) == []
