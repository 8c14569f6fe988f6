from games.rules.actions import Declare, Propose
from games.rules.colour import Colour
from games.rules.openings.step import ANYWHERE, Area, Script, Step

BLACK, WHITE = Colour


def rif() -> Script:
    yield from _one_of_26_openings()
    yield Step("choose", WHITE, choose=True)
    yield Step("anywhere", WHITE, ANYWHERE)
    yield from _fifth_moves(2)


def yamaguchi() -> Script:
    yield from _one_of_26_openings()
    # The rule sets no limit. This one keeps the choice to a row or two of buttons.
    declared = yield Step("declare", BLACK, declare=12)
    assert isinstance(declared, Declare)
    yield Step("choose", WHITE, choose=True)
    yield Step("anywhere", WHITE, ANYWHERE)
    yield from _fifth_moves(declared.count)


def soosyrv8() -> Script:
    yield from _one_of_26_openings()
    yield Step("choose", WHITE, choose=True)
    yield Step("anywhere", WHITE, ANYWHERE)
    declared = yield Step("declare", WHITE, declare=8)
    assert isinstance(declared, Declare)
    yield Step("choose", BLACK, choose=True)
    yield from _fifth_moves(declared.count)


def taraguchi10() -> Script:
    for name, colour, side in (("centre", BLACK, 1), ("within", WHITE, 3), ("within", BLACK, 5)):
        yield Step(name, colour, Area(side))
        yield Step("choose", colour.other, choose=True)
    yield Step("within", WHITE, Area(7))
    action = yield Step("choose_or_propose", BLACK, choose=True, propose=10)
    if isinstance(action, Propose):
        yield from _fifth_moves(10, already=1)
    else:
        yield Step("within", BLACK, Area(9))
        yield Step("choose", WHITE, choose=True)


def _one_of_26_openings() -> Script:
    yield Step("centre", BLACK, Area(1))
    yield Step("within", BLACK, Area(3))
    yield Step("within", BLACK, Area(5))


def _fifth_moves(count: int, already: int = 0) -> Script:
    for _ in range(already, count):
        yield Step("propose", BLACK, propose=count)
    yield Step("keep", WHITE, keep=True)
