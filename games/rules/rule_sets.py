from enum import StrEnum

from games.rules.grid import BLACK, WHITE, Grid

DEFAULT_SIZE = 15


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"
    CARO = "caro"

    @property
    def sizes(self) -> range:
        return range(15, 16) if self is Rule.RENJU else range(9, 21)


def is_winning_run(rule: Rule, grid: Grid, run: range, stone: int) -> bool:
    if len(run) > 5:
        return rule is Rule.FREESTYLE or (rule is Rule.RENJU and stone == WHITE)
    if len(run) < 5:
        return False
    if rule is Rule.CARO:
        opponent = WHITE if stone == BLACK else BLACK
        return any(grid.cells[end] != opponent for end in grid.ends(run))
    return True
