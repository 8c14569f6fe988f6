from dataclasses import dataclass
from typing import Any

from accounts.models import User
from games.engine.levels import RUNGS
from games.models.labels import OPENINGS, ColourChoice, Pace, Source
from games.rules import Colour, Rule
from games.rules.clock import DAYS_A_MOVE, SECONDS_A_DAY, DaysAMove, TimeControl
from games.rules.openings import Opening
from games.rules.rule_sets import DEFAULT_SIZE
from games.runtime.refusals import RefusedError


def clock_from(
    initial: int | None = None,
    increment: int = 0,
    per_move: int | None = None,
    days: int | None = None,
) -> TimeControl | DaysAMove:
    """From a request's `clock`. One that the site itself has sent can be sent back as it is."""
    if days is None:
        if initial is None:
            raise RefusedError("invalid", field="clock.initial")
        return TimeControl(initial, increment, per_move)
    if increment or {initial, per_move} - {None, days * SECONDS_A_DAY}:
        raise RefusedError("bad_days")
    return DaysAMove(days)


@dataclass(frozen=True)
class ComputerSeat:
    level: int = 1
    seat: str = Colour.WHITE


@dataclass(frozen=True)
class TableSettings:
    """What a form, the API or a socket asks for. All three are checked here."""

    rule: str = Rule.FREESTYLE
    size: int = DEFAULT_SIZE
    opening: str = Opening.FREE
    clock: TimeControl | DaysAMove | None = None
    rated: bool = False
    colours: str = ColourChoice.SEATS
    private: bool = False
    computer: ComputerSeat | None = None
    one_screen: bool = False

    @property
    def pace(self) -> Pace:
        if self.computer or self.one_screen:
            return Pace.SOLO
        return Pace.SLOW if isinstance(self.clock, DaysAMove) else Pace.LIVE

    def check(self, asker: User) -> None:
        """Refuse settings that are out of range, do not go together, or are not for this user."""
        self.check_board()
        clock = self.clock
        if isinstance(clock, DaysAMove):
            if clock.days not in DAYS_A_MOVE:
                raise RefusedError("bad_days")
            if self.computer or self.one_screen:
                raise RefusedError("slow_solo")
        elif clock and not (
            1 <= clock.initial <= 3 * 3600
            and 0 <= clock.increment <= 180
            and (clock.per_move is None or 1 <= clock.per_move <= 600)
        ):
            raise RefusedError("bad_clock")
        if self.computer and self.computer.level not in RUNGS:
            raise RefusedError("bad_level")
        if self.computer and self.rated:
            raise RefusedError("rated_computer")
        if self.one_screen and (self.rated or self.computer):
            raise RefusedError("bad_one_screen")
        if asker.is_guest and not (self.computer or self.one_screen):
            raise RefusedError("rated_guest" if self.rated else "members_only")

    def terms(self) -> dict[str, Any]:
        """Arguments for a model that has `Terms`."""
        return {
            "rule": str(self.rule),
            "size": self.size,
            "opening": str(self.opening),
            "clock": self.clock if isinstance(self.clock, TimeControl) else None,
            "clock_days": self.clock.days if isinstance(self.clock, DaysAMove) else None,
            "rated": self.rated,
            "private": self.private,
            "computer_level": self.computer.level if self.computer else None,
            "one_screen": self.one_screen,
            "pace": self.pace.value,
            "source": (Source.INVITATION if self.private else Source.LOBBY).value,
        }

    def check_board(self) -> None:
        sizes, opening = Rule(self.rule).sizes, Opening(self.opening)
        if self.size not in sizes:
            code = "renju_size" if self.rule == Rule.RENJU else "bad_size"
            raise RefusedError(code, least=sizes[0], most=sizes[-1])
        if opening.is_for_renju and self.rule != Rule.RENJU:
            raise RefusedError("renju_opening", opening=OPENINGS[opening])
        if opening.needs_centre and self.size % 2 == 0:
            raise RefusedError("no_centre", opening=OPENINGS[opening])
