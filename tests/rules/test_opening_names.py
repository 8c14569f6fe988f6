from itertools import product

import pytest

from games.rules.match import Match
from games.rules.opening_names import NAMED_OPENINGS, named_opening


def test_the_184_legal_starts_are_the_26_openings():
    def choices(*moves):
        return [str(point) for point in Match(15, "renju", "rif", moves).open_points()]

    starts = [("h8", second, third) for second in choices("h8") for third in choices("h8", second)]
    assert len(starts) == 184
    codes = {f"{letter}{number}" for letter, number in product("DI", range(1, 14))}
    assert {named_opening(15, start).code for start in starts} == codes == set(NAMED_OPENINGS)


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("h8 h9 i9", "D4 花月 Kagetsu"),
        ("h8 g8 g7 a1 o15", "D4 花月 Kagetsu"),
        ("h8 g7 g9", "I7 浦月 Hogetsu"),
        # The same shapes, at different distances from the edges.
        ("h8 h9 i10", "D2 溪月 Keigetsu"),
        ("h8 i9 j9", "I2 峡月 Kyogetsu"),
        ("h8 i7 f10", "I13 彗星 Suisei"),
    ],
)
def test_an_opening_is_named_in_any_orientation(moves, name):
    assert str(named_opening(15, moves.split())) == name


@pytest.mark.parametrize(
    ("size", "moves"),
    [(15, "h8 h9"), (15, "g8 g9 h9"), (15, "h8 h9 k8"), (15, "h8 pass i9"), (19, "h8 h9 i9")],
)
def test_other_starts_have_no_name(size, moves):
    assert named_opening(size, moves.split()) is None
