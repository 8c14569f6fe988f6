import pytest

from games.rules.rating import Glicko


def test_glickmans_example():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = Glicko(1500, 200, 0.06).after(games)
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_absence_widens_the_deviation_up_to_a_newcomers():
    settled = Glicko(1800, 60)
    periods = settled.periods_until_provisional()
    assert not settled.after_absence(periods - 1).provisional
    assert settled.after_absence(periods + 1).provisional
    assert settled.after_absence(1e6) == Glicko(1800, 350)


def test_a_huge_upset_converges():
    after = Glicko(600, 60).after([(Glicko(3000, 60), 1)])
    assert 600 < after.rating < 650
