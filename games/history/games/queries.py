from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.history.games.paging import Sources
from games.models import Tournament
from games.models.labels import Reason
from games.play import results
from games.play.queries.games import games
from games.play.visibility import PUBLIC, listed_for
from games.rules import Colour

_AGAINST = {
    "people": Q(computer_level=None, one_screen=False),
    "computer": Q(computer_level__isnull=False),
}
_TOURNAMENTS_OFFERED = 30


@dataclass(frozen=True)
class GameFilter:
    """`opponent`, and the results `win` and `loss`, are from the side of `player`."""

    player: User | None = None
    opponent: User | None = None
    rule: str = ""
    result: str = ""
    since: date | None = None
    until: date | None = None
    named_opening: str = ""
    rated: bool | None = None
    opening: str = ""
    size: int | None = None
    pace: str = ""
    tournament: Tournament | None = None
    against: str = ""


def matching(viewer: User | None, wanted: GameFilter) -> Sources:
    """Finished games. A private or one-screen game is listed only to its own players.

    A tournament's id opens all of its games, as it does on the tournament's own page.
    Days are those of the current time zone: the reader's on a page, and UTC in the API.
    """
    listed = Q(pairing__tournament=wanted.tournament) if wanted.tournament else listed_for(viewer)
    finished = games().filter(listed, ended_at__isnull=False)
    found = finished.exclude(reason__in=[Reason.ABORTED, Reason.FORFEITED])
    for term in ("rule", "rated", "opening", "size", "pace"):
        if (value := getattr(wanted, term)) not in ("", None):
            found = found.filter(Q((term, value)))
    if wanted.against:
        found = found.filter(_AGAINST[wanted.against])
    if wanted.named_opening:
        found = found.filter(opening_code=wanted.named_opening)
    if wanted.since:
        found = found.filter(ended_at__gte=_moment(wanted.since, time.min))
    if wanted.until:
        found = found.filter(ended_at__lte=_moment(wanted.until, time.max.replace(fold=1)))
    if wanted.result == "draw":
        found = found.filter(results.DRAWN)
    elif wanted.result in tuple(Colour):
        found = found.filter(winner=wanted.result)
    if wanted.player is None:
        return [found]
    return [found.filter(_playing_as(colour, wanted)) for colour in Colour]


def latest_tournaments() -> dict[str, str]:
    """The names, by id, of the public ones that have begun."""
    begun = Tournament.objects.filter(PUBLIC, round__gt=0).order_by("-created_at")
    return dict(begun.values_list("id", "name")[:_TOURNAMENTS_OFFERED])


def _moment(day: date, at: time) -> datetime:
    # In some zones the calendar's first and last days reach beyond it.
    day = min(max(day, date(1, 1, 2)), date(9999, 12, 30))
    return datetime.combine(day, at, timezone.get_current_timezone())


def _playing_as(colour: Colour, wanted: GameFilter) -> Q:
    condition = Q((colour.value, wanted.player))
    if wanted.opponent:
        condition &= Q((colour.other.value, wanted.opponent))
    if winner := {"win": colour, "loss": colour.other}.get(wanted.result):
        condition &= results.COUNTED & Q(winner=winner.value)
    return condition
