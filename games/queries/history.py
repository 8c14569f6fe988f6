from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from django.db.models import Q, QuerySet

from accounts.models import User
from games.labels import UNSCORED, Reason
from games.models import Game
from games.queries.paging import Sources
from games.rules import Colour


@dataclass(frozen=True)
class GameFilter:
    """`opponent`, and the results `win` and `loss`, are from the side of `player`."""

    player: User | None = None
    opponent: User | None = None
    rule: str = ""
    result: str = ""
    since: date | None = None
    until: date | None = None


def games() -> QuerySet[Game]:
    return Game.objects.select_related("black", "white")


def played_by(player: User) -> Q:
    return Q(black=player) | Q(white=player)


def matching(viewer: User | None, wanted: GameFilter) -> Sources:
    """Finished games. A private game is listed only to its own players."""
    visible = Q(private=False) | played_by(viewer) if viewer else Q(private=False)
    found = games().filter(visible, ended_at__isnull=False).exclude(reason=Reason.ABORTED)
    if wanted.rule:
        found = found.filter(rule=wanted.rule)
    if wanted.since:
        found = found.filter(ended_at__gte=datetime.combine(wanted.since, time.min, UTC))
    if wanted.until:
        found = found.filter(ended_at__lte=datetime.combine(wanted.until, time.max, UTC))
    if wanted.result == "draw":
        found = found.filter(winner="").exclude(reason__in=UNSCORED)
    elif wanted.result in tuple(Colour):
        found = found.filter(winner=wanted.result)
    if wanted.player is None:
        return [found]
    return [found.filter(_playing_as(colour, wanted)) for colour in Colour]


def _playing_as(colour: Colour, wanted: GameFilter) -> Q:
    condition = Q((colour.value, wanted.player))
    if wanted.opponent:
        condition &= Q((colour.other.value, wanted.opponent))
    if winner := {"win": colour, "loss": colour.other}.get(wanted.result):
        condition &= Q(winner=winner.value, one_screen=False, given=0)
    return condition
