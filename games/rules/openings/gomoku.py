from games.rules.actions import Choose
from games.rules.colour import Colour
from games.rules.openings.step import ANYWHERE, Area, Script, Step

BLACK, WHITE = Colour


def free() -> Script:
    yield from ()


def pro(kept_clear: int = 5) -> Script:
    yield Step("centre", BLACK, Area(1))
    yield Step("anywhere", WHITE, ANYWHERE)
    yield Step("outside", BLACK, Area(kept_clear, inside=False))


def long_pro() -> Script:
    return pro(kept_clear=7)


def swap1() -> Script:
    yield Step("lone_stone", BLACK, ANYWHERE)
    yield Step("choose", WHITE, choose=True)


def swap() -> Script:
    yield from _three_stones()
    yield Step("choose", WHITE, choose=True)


def swap2() -> Script:
    yield from _three_stones()
    action = yield Step("choose_or_place", WHITE, ANYWHERE, choose=True)
    if not isinstance(action, Choose):
        yield Step("set_up", WHITE, ANYWHERE)
        yield Step("choose", BLACK, choose=True)


def _three_stones() -> Script:
    for _ in range(3):
        yield Step("set_up", BLACK, ANYWHERE)
