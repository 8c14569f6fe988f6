"""Who may see a table or a game.

Whoever knows its id may open it: the id is long and random, and is the invitation. So privacy is a
matter of what is listed, counted or linked to, and all of that asks here.
"""

from django.db.models import Q

from accounts.models import User
from games.models import Rivalry
from games.models.terms import Terms
from games.play.queries.games import played_by

PUBLIC = Q(private=False, one_screen=False)
"""A condition on tables or games. `is_public` asks the same of one."""


def is_public(terms: Terms) -> bool:
    return not (terms.private or terms.one_screen)


def listed_for(viewer: User | None) -> Q:
    """A condition on games."""
    return PUBLIC | played_by(viewer) if viewer else PUBLIC


def audiences_of(game: Terms) -> list[Rivalry.Audience]:
    """The head-to-head records in which a game counts."""
    return list(Rivalry.Audience) if is_public(game) else [Rivalry.Audience.PLAYERS]


def audience_for(viewer: User | None, *players: User) -> Rivalry.Audience:
    """The head-to-head record of these players that the viewer is shown."""
    return Rivalry.Audience.PLAYERS if viewer in players else Rivalry.Audience.PUBLIC
