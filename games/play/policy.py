"""What a game allows and what it costs to stay away, decided here from its pace and source."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from games.models.labels import OfferKind, Pace, Source
from games.models.terms import Terms

_ONLY_DRAWS = frozenset([OfferKind.DRAW])


class Absence(Enum):
    """What follows when a player has no socket to the table. `queries.timing` has the delays."""

    FORFEITS = auto()
    """The opponent may soon claim the game, and later wins it without asking."""
    WAITS = auto()
    """The opponent may wait, or abort the game in order to get their seat back."""
    FREE = auto()


class NoShow(Enum):
    """What follows when a game does not get under way."""

    ABORTS = auto()
    FORFEITS = auto()
    """The clocks stand until both have come. Whoever does not come, or move, loses unscored."""
    WAITS = auto()


@dataclass(frozen=True)
class Policy:
    exclusive_seat: bool = True
    """A person holds one such seat at a time, and is busy while its game goes on."""
    has_two_people: bool = True
    """Otherwise only the table's owner may sit, and there is nobody to call."""
    guests_may_sit: bool = False
    no_show: NoShow = NoShow.ABORTS
    paired: bool = False
    """The site seats the two, and neither may abort the game."""
    one_game: bool = False
    """The table closes as its game ends."""
    needs_presence: bool = True
    """Otherwise sockets mean nothing: whoever sits is ready, no clock waits for an arrival, a draw
    offer waits for its answer, and beginning the game takes nobody from another."""
    notifies: bool = False
    """What happens at the table goes to its players' inboxes."""
    plans: bool = False
    """Its players have conditional moves and notes, and the engine will not look at it for them."""
    absence: Absence = Absence.FORFEITS
    offers: frozenset[OfferKind] = frozenset(OfferKind)
    hints: bool = False
    bars_the_engine: bool = False
    """While it goes on, its players get no hint, analysis, review or puzzle anywhere."""


def policy_of(terms: Terms) -> Policy:
    timed, computer = terms.clock_initial is not None, terms.computer_level is not None
    return _policy(terms.pace, terms.source, terms.rated, timed, computer)


@cache
def _policy(pace: str, source: str, rated: bool, timed: bool, computer: bool) -> Policy:
    if pace == Pace.SOLO:
        return Policy(
            exclusive_seat=False,
            has_two_people=False,
            guests_may_sit=True,
            no_show=NoShow.WAITS,
            absence=Absence.FREE,
            hints=computer,
        )
    if pace == Pace.SLOW:
        live = _policy(Pace.LIVE, source, rated, True, False)
        return replace(
            live,
            exclusive_seat=False,
            one_game=True,
            needs_presence=False,
            notifies=True,
            plans=True,
            absence=Absence.FREE,
            offers=live.offers - {OfferKind.RESTART},
            bars_the_engine=False,
        )
    if source == Source.TOURNAMENT:
        return Policy(
            no_show=NoShow.FORFEITS,
            paired=True,
            one_game=True,
            offers=_ONLY_DRAWS,
            bars_the_engine=True,
        )
    policy = Policy(guests_may_sit=source == Source.INVITATION)
    if source == Source.INVITATION and not timed:
        # Friends who play without a clock may put the game down, and take it up later.
        policy = replace(policy, no_show=NoShow.WAITS, absence=Absence.WAITS)
    if rated:
        policy = replace(policy, guests_may_sit=False, offers=_ONLY_DRAWS, bars_the_engine=True)
    return policy
