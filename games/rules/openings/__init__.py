from collections.abc import Callable
from enum import StrEnum

from games.rules.openings import gomoku, renju
from games.rules.openings.step import Script


class Opening(StrEnum):
    FREE = "free"
    PRO = "pro"
    LONG_PRO = "long_pro"
    SWAP1 = "swap1"
    SWAP = "swap"
    SWAP2 = "swap2"
    RIF = "rif"
    YAMAGUCHI = "yamaguchi"
    SOOSYRV8 = "soosyrv8"
    TARAGUCHI10 = "taraguchi10"

    @property
    def has_choices(self) -> bool:
        """Whether a player takes a colour in it."""
        return self not in (Opening.FREE, Opening.PRO, Opening.LONG_PRO)

    @property
    def is_for_renju(self) -> bool:
        return self in (Opening.RIF, Opening.YAMAGUCHI, Opening.SOOSYRV8, Opening.TARAGUCHI10)

    @property
    def needs_centre(self) -> bool:
        return self not in (Opening.FREE, Opening.SWAP1, Opening.SWAP, Opening.SWAP2)

    def script(self) -> Script:
        return _SCRIPTS[self]()


_SCRIPTS: dict[Opening, Callable[[], Script]] = {
    Opening.FREE: gomoku.free,
    Opening.PRO: gomoku.pro,
    Opening.LONG_PRO: gomoku.long_pro,
    Opening.SWAP1: gomoku.swap1,
    Opening.SWAP: gomoku.swap,
    Opening.SWAP2: gomoku.swap2,
    Opening.RIF: renju.rif,
    Opening.YAMAGUCHI: renju.yamaguchi,
    Opening.SOOSYRV8: renju.soosyrv8,
    Opening.TARAGUCHI10: renju.taraguchi10,
}
