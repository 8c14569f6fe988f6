"""The computer's levels as a ladder. What someone has beaten is read from their games."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.prepared import prepared
from games.engine.levels import GENTLEST, RUNGS, STRONGEST
from games.models import Game, Table
from games.models.labels import LEVELS, OPPONENTS
from games.play.results import COUNTED
from games.rules import Colour


def ladder_of(user: User | None) -> dict[str, Any]:
    """`next` is the level that they last chose, or the one above once they have first beaten it.

    `ahead` is the one above the highest that they have beaten.
    """
    beaten = set(_beaten(user)) if user else set()
    level = next(iter(_last_level(user)), None) if user else None
    if level is None:
        level = GENTLEST
    elif level in beaten and level + 1 not in beaten and level < STRONGEST:
        level += 1
    rungs = [
        {
            "level": rung,
            "name": OPPONENTS[rung],
            "strength": LEVELS[rung],
            "face": f"faces/{rung}.svg",
            "beaten": rung in beaten,
        }
        for rung in RUNGS
    ]
    above = [rung + 1 for rung in RUNGS if rung in beaten]
    ahead = min(max(above, default=GENTLEST), STRONGEST)
    return {"rungs": rungs, "next": rungs[level], "ahead": rungs[ahead], "beaten": len(beaten)}


@prepared
def _beaten(user: User) -> QuerySet[Game, int | None]:
    won = Q(black=user, winner=Colour.BLACK) | Q(white=user, winner=Colour.WHITE)
    wins = Game.objects.filter(won, COUNTED, computer_level__isnull=False)
    return wins.values_list("computer_level", flat=True).distinct()


@prepared
def _last_level(user: User) -> QuerySet[Table, int | None]:
    """A game from a position has none chosen."""
    tables = Table.objects.filter(owner=user, position="").exclude(computer_level=None)
    return tables.order_by("-created_at").values_list("computer_level", flat=True)[:1]
