from games.rules.pairing import Seeker, pair


def paired(ratings, waited):
    pool = [Seeker(index, rating, waited) for index, rating in enumerate(ratings)]
    return [sorted(seeker.rating for seeker in two) for two in pair(pool)]


def test_the_closest_ratings_meet_first():
    assert paired([1500, 1590, 1600], waited=0) == [[1590, 1600]]


def test_the_range_widens_with_the_wait():
    assert paired([1000, 1500, 2200], waited=5) == []
    assert paired([1000, 1500, 2200], waited=10) == [[1000, 1500]]


def test_two_alone_meet_within_seconds_however_far_apart():
    assert paired([800, 2600], waited=1) == []
    assert paired([800, 2600], waited=3) == [[800, 2600]]
    assert paired([1500], waited=1000) == []
