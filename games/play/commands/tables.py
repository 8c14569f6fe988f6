from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.prepared import store
from accounts.throttle import Limit
from games.models import Game, Seat, Table
from games.models.labels import Pace
from games.play.commands.players import lock_players
from games.play.locked_table import LockedTable, lock_table
from games.play.queries.tables import tables_of
from games.play.settings import TableSettings
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError

MAX_OPEN_TABLES = 10
_NEW_TABLES = Limit("tables", attempts=60, seconds=600)


@transaction.atomic
def create_table(owner: User, settings: TableSettings) -> Table:
    settings.check(owner)
    require_capacity()
    lock_players(owner)
    if wait := _NEW_TABLES.spend(owner.pk):
        raise RefusedError("rate_limited", seconds=wait)
    # Not counted: a table left to others, which the owner cannot close, and tries from a
    # position, of which only the newest are kept.
    own = (table for table in tables_of(owner) if table.owner_id == owner.pk)
    if sum(not (table.pace == Pace.SOLO and table.position) for table in own) >= MAX_OPEN_TABLES:
        raise RefusedError("too_many_tables", limit=MAX_OPEN_TABLES)
    table = Table(
        **settings.terms(), owner=owner, colours=str(settings.colours), created_at=timezone.now()
    )
    store(table)
    if settings.computer:
        Seat.objects.create(
            table=table,
            colour=settings.computer.seat,
            user=User.objects.computer(),
            exclusive=False,
        )
    return table


def close_after_its_game(locked: LockedTable, game: Game) -> None:
    """As the game ends, at a table that is for only one. Both players are free for their next."""
    if locked.policy.one_game:
        locked.table.seats.all().delete()
        locked.seats = {}
        locked.table.closed_at, locked.table.rematch = locked.now, False


def close_if_empty(table_id: str) -> bool:
    """Returns whether nobody was seated. The table opens again if someone comes and sits."""
    with lock_table(table_id) as locked:
        empty = all(seat.user.is_computer for seat in locked.seats.values())
        if empty and locked.table.closed_at is None:
            locked.table.closed_at = locked.now
            locked.table_changed = True
        return empty
