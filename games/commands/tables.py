from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.engine import LEVELS
from games.labels import ColourChoice
from games.models import Seat, Table
from games.refusals import RefusedError
from games.rules import Colour, Rule
from games.rules.clock import TimeControl
from games.rules.rule_sets import DEFAULT_SIZE

MAX_OPEN_TABLES = 10
_NEW_TABLES = Limit("tables", attempts=60, seconds=600)


@dataclass(frozen=True)
class ComputerSeat:
    level: int = 1
    seat: str = Colour.WHITE


@dataclass(frozen=True)
class TableSettings:
    rule: str = Rule.FREESTYLE
    size: int = DEFAULT_SIZE
    opening: str = "free"
    clock: TimeControl | None = None
    rated: bool = False
    colours: str = ColourChoice.SEATS
    private: bool = False
    computer: ComputerSeat | None = None

    def check(self) -> None:
        """Refuse settings that are out of range or do not go together."""
        sizes = Rule(self.rule).sizes
        if self.size not in sizes:
            code = "renju_size" if self.rule == Rule.RENJU else "bad_size"
            raise RefusedError(code, least=sizes[0], most=sizes[-1])
        clock = self.clock
        if clock and not (
            1 <= clock.initial <= 3 * 3600
            and 0 <= clock.increment <= 180
            and (clock.per_move is None or 1 <= clock.per_move <= 600)
        ):
            raise RefusedError("bad_clock")
        if self.computer and self.computer.level not in LEVELS:
            raise RefusedError("bad_level")
        if self.computer and self.rated:
            raise RefusedError("rated_computer")


@transaction.atomic
def create_table(owner: User, settings: TableSettings) -> Table:
    settings.check()
    # This also locks a row of the owner's, so parallel requests cannot all pass the count below.
    if _NEW_TABLES.spend(owner.pk):
        raise RefusedError("rate_limited")
    if owner.tables.filter(closed_at=None).count() >= MAX_OPEN_TABLES:
        raise RefusedError("too_many_tables", limit=MAX_OPEN_TABLES)
    table = Table(
        owner=owner,
        rule=str(settings.rule),
        size=settings.size,
        opening=str(settings.opening),
        rated=settings.rated,
        colours=str(settings.colours),
        private=settings.private,
        computer_level=settings.computer.level if settings.computer else None,
        created_at=timezone.now(),
    )
    table.clock = settings.clock
    table.save()
    if settings.computer:
        Seat.objects.create(
            table=table, colour=settings.computer.seat, user=User.objects.computer(), solo=True
        )
    return table
