"""What went wrong in a reviewed game, in terms of shapes. Nothing here is worded or stored."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import verdicts as judge
from games.engine.verdicts import Verdict
from games.play.explanations import name_of_win
from games.rules import Colour, Point
from games.rules.lapses import Lapse, Oversight, lapse_in
from games.rules.layout import Layout
from games.rules.point import Move, parse_move
from games.rules.position import Position

WEAK = "weak"
_LOST = 0.001


class Finding(NamedTuple):
    ply: int
    cause: str
    """An `Oversight`, `missed_` or `allowed_` with the name of a win, or `WEAK`."""
    lapse: Lapse | None = None


def line_of(verdict: Verdict) -> list[Move]:
    return [parse_move(move) for move in verdict.line]


def is_lost(verdict: Verdict) -> bool:
    return judge.chance(verdict.score) < _LOST


def findings(game: Position, verdicts: Sequence[Verdict], first: int) -> list[Finding]:
    """Each marked move, each plain lapse, and each move that let a forced win begin."""
    layout, found = Layout(game.rule, game.size, {}), []
    for ply, move in enumerate(map(parse_move, game.moves)):
        colour, before, after = Colour.of_ply(ply), verdicts[ply], verdicts[ply + 1]
        cause, lapse = None, lapse_in(layout, move, colour) if ply >= first else None
        if lapse and (before.missed or lapse.oversight.startswith("left")):
            cause = lapse.oversight.value
        elif before.missed:
            cause, lapse = f"missed_{name_of_win(layout, colour, line_of(before))}", None
        if isinstance(move, Point):
            layout.place(layout.grid.index(move), colour)
        if not cause and after.win_in and not is_lost(before) and before.line[0] != str(move):
            cause, lapse = f"allowed_{name_of_win(layout, colour.other, line_of(after))}", None
        elif not cause and judge.mark(verdicts, ply):
            cause, lapse = WEAK, None
        if cause and ply >= first:
            found.append(Finding(ply, cause, lapse))
    return found


def leaves_a_threat(finding: Finding) -> bool:
    return finding.cause in (Oversight.LEFT_FOUR, Oversight.LEFT_THREE)
