"""The computer's levels as a ladder. What someone has beaten is read from their games."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from games.engine.levels import GENTLEST, RUNGS, STRONGEST
from games.models import Game
from games.models.labels import LEVELS, OPPONENTS
from games.play.results import COUNTED
from games.rules import Colour


def ladder_of(user: User | None) -> dict[str, Any]:
    """`next` is the level that they last chose, or the one above once they have first beaten it.

    `ahead` is the one above the highest that they have beaten.
    """
    beaten = _beaten(user) if user else set()
    level = _last_level(user) if user else None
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


def _beaten(user: User) -> set[int | None]:
    won = Q(black=user, winner=Colour.BLACK) | Q(white=user, winner=Colour.WHITE)
    wins = Game.objects.filter(won, COUNTED, computer_level__isnull=False)
    return set(wins.values_list("computer_level", flat=True).distinct())


def _last_level(user: User) -> int | None:
    """A game from a position has none chosen."""
    tables = user.tables.filter(position="").exclude(computer_level=None).order_by("-created_at")
    return tables.values_list("computer_level", flat=True).first()
