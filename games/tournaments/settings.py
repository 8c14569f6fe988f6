from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models.labels import Pace, Source
from games.play.settings import TableSettings
from games.records.text import one_line
from games.runtime.refusals import RefusedError
from games.tournaments.systems.results import Scoring, System
from games.tournaments.systems.standings import TieBreak

MAX_NAME_LENGTH = 60
MAX_ROUNDS = 20
MAX_PLAYERS = {System.SWISS: 1000, System.ROUND_ROBIN: 40, System.ARENA: 300}
_MAX_PLAYERS_IF_SLOW = 20
_MAX_POINTS = 10

DEFAULT_SCORING = {
    System.SWISS: Scoring(1, 0.5, 1),
    System.ROUND_ROBIN: Scoring(1, 0.5, 0),
    System.ARENA: Scoring(2, 1, 0),
}
DEFAULT_TIEBREAKS = {
    System.SWISS: (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.DIRECT_ENCOUNTER),
    System.ROUND_ROBIN: (TieBreak.DIRECT_ENCOUNTER, TieBreak.SONNEBORN_BERGER, TieBreak.WINS),
    System.ARENA: (TieBreak.WINS, TieBreak.SONNEBORN_BERGER),
}


def most_players(system: str, pace: str) -> int:
    return _MAX_PLAYERS_IF_SLOW if pace == Pace.SLOW else MAX_PLAYERS[System(system)]


@dataclass(frozen=True)
class TournamentSettings:
    """What the form or the API asks for. Both are checked here. None is the system's default."""

    name: str
    system: str
    game: TableSettings = field(default_factory=TableSettings)
    private: bool = False
    rounds: int = 5
    cycles: int = 1
    minutes: int = 45
    break_seconds: int = 30
    manual_rounds: bool = False
    starts_at: datetime | None = None
    win_points: float | None = None
    draw_points: float | None = None
    bye_points: float | None = None
    tiebreaks: tuple[str, ...] = ()

    def check(self, asker: User) -> None:
        self.game.check(asker)
        if self.game.pace == Pace.SLOW and self.system != System.ROUND_ROBIN:
            raise RefusedError("slow_system")
        if not 1 <= len(one_line(self.name)) <= MAX_NAME_LENGTH:
            raise RefusedError("invalid", field=_("Name of the event"))
        for label, value, least, most in (
            (_("Rounds"), self.rounds, 1, MAX_ROUNDS),
            (_("Games against each opponent"), self.cycles, 1, 2),
            (_("Length, minutes"), self.minutes, 1, 360),
            (_("Break between rounds, s"), self.break_seconds, 0, 7 * 24 * 3600),
        ):
            if not least <= value <= most:
                raise RefusedError("out_of_range", field=label, least=least, most=most)
        scoring = self._scoring()
        in_halves = all(0 <= points <= scoring.win and points % 0.5 == 0 for points in scoring)
        if not (in_halves and 0 < scoring.win <= _MAX_POINTS):
            raise RefusedError("bad_points")
        ahead = self.starts_at and self.starts_at - timezone.now()
        if ahead and not timedelta(minutes=-2) <= ahead <= timedelta(days=366):
            raise RefusedError("bad_start")

    def columns(self) -> dict[str, Any]:
        """Arguments for a `Tournament`. A round robin's rounds are known only at its start."""
        system, scoring = System(self.system), self._scoring()
        in_rounds = system is not System.ARENA and self.game.pace != Pace.SLOW
        return {
            **self.game.terms(),
            "source": Source.TOURNAMENT.value,
            "private": self.private,
            "name": one_line(self.name),
            "system": system.value,
            "rounds": self.rounds if system is System.SWISS else 0,
            "cycles": self.cycles,
            "minutes": self.minutes,
            "break_seconds": self.break_seconds,
            "manual_rounds": self.manual_rounds and in_rounds,
            "starts_at": self.starts_at,
            "win_points": scoring.win,
            "draw_points": scoring.draw,
            "bye_points": scoring.bye,
            "tiebreaks": " ".join(dict.fromkeys(self.tiebreaks or DEFAULT_TIEBREAKS[system])),
        }

    def _scoring(self) -> Scoring:
        """A draw and a bye that are not given keep their usual share of a win."""
        usual = DEFAULT_SCORING[System(self.system)]
        win = usual.win if self.win_points is None else self.win_points
        draw = win / 2 - win / 2 % 0.5 if self.draw_points is None else self.draw_points
        bye = win * usual.bye / usual.win if self.bye_points is None else self.bye_points
        return Scoring(win, draw, bye)
