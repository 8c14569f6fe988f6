"""What people read for a tournament's stored values. Pages hand these to their scripts too."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.names import shown_name
from games.models import Entrant
from games.runtime.sockets.protocol import AnnouncementRow
from games.tournaments.systems.results import Outcome, Result, System
from games.tournaments.systems.standings import TieBreak

SYSTEMS = {
    System.SWISS.value: _("Swiss"),
    System.ROUND_ROBIN.value: _("Round robin"),
    System.ARENA.value: _("Arena"),
}

TIEBREAKS = {
    TieBreak.BUCHHOLZ.value: _("Buchholz"),
    TieBreak.BUCHHOLZ_CUT.value: _("Buchholz cut 1"),
    TieBreak.BUCHHOLZ_MEDIAN.value: _("Median Buchholz"),
    TieBreak.SONNEBORN_BERGER.value: _("Sonneborn-Berger"),
    TieBreak.DIRECT_ENCOUNTER.value: _("Direct encounter"),
    TieBreak.WINS.value: _("Games won"),
}

TIEBREAK_RULES = {
    TieBreak.BUCHHOLZ.value: _("The opponents' scores, added up."),
    TieBreak.BUCHHOLZ_CUT.value: _("The opponents' scores, without a missed round or the lowest."),
    TieBreak.BUCHHOLZ_MEDIAN.value: _("The opponents' scores, without the highest and the lowest."),
    TieBreak.SONNEBORN_BERGER.value: _(
        "The scores of those beaten, and a draw's share of others'."
    ),
    TieBreak.DIRECT_ENCOUNTER.value: _("Points against those who are level, if they all met."),
    TieBreak.WINS.value: _("Games won at the board."),
}

RESULTS: dict[str, Any] = {
    Result.OPENER.value: "1 : 0",
    Result.DRAW.value: "½ : ½",
    Result.SECOND.value: "0 : 1",
    Result.OPENER_BY_FORFEIT.value: _("1 : 0 by forfeit"),
    Result.SECOND_BY_FORFEIT.value: _("0 : 1 by forfeit"),
    Result.DOUBLE_FORFEIT.value: _("0 : 0 by forfeit"),
    Result.VOID.value: _("Not counted"),
    Result.BYE.value: _("Bye"),
    Result.REQUESTED_BYE.value: _("Requested bye"),
}

OUTCOMES = {
    Outcome.WIN.value: pgettext_lazy("outcome", "Won"),
    Outcome.DRAW.value: pgettext_lazy("outcome", "Drew"),
    Outcome.LOSS.value: pgettext_lazy("outcome", "Lost"),
    Outcome.FORFEIT_WIN.value: _("Won by forfeit"),
    Outcome.FORFEIT_LOSS.value: _("Forfeited"),
    Outcome.BYE.value: _("Bye"),
    Outcome.REQUESTED_BYE.value: _("Requested bye"),
    Outcome.ABSENT.value: _("Absent"),
}

ANNOUNCEMENTS = {
    "corrected": _("{by} set the result of {opener} – {second} in round {round} to {value}."),
    "restored": _("{by} put back the result of {opener} – {second} in round {round}."),
    "added": _("{by} added {about}."),
    "added_many": _("{by} added {value} players."),
    "removed": _("{by} removed {about}."),
    "bye": _("{by} gave {about} a bye in the next round."),
    "no_bye": _("{by} took back the bye of {about}."),
    "paused": _("{by} paused the event."),
    "resumed": _("{by} resumed the event."),
    "rounds": _("{by} changed the number of rounds to {value}."),
    "co_organiser": _("{by} made {about} the second organiser."),
    "no_co_organiser": _("{by} is the only organiser again."),
    "ended": _("{by} ended the event early."),
    "cancelled": _("{by} cancelled the event."),
    "start_missed": _("Too few had entered at the planned time. An organiser will start it."),
    "down_at_start": _("The site was down at the planned time. An organiser will start it."),
    "paused_by_outage": _("The site was down for a long time, so the event is paused."),
    "awaits_paused": _("Round {value} cannot be paired unless a paused player comes back."),
    "unpairable": _("The event ended early: any further round needs a rematch or a second bye."),
    "players_left": _("The event ended early, because fewer than two players were left."),
    "forgotten": _("The event was closed after 30 days in which nothing happened."),
    "pairing_failed": _("A round could not be paired, so the event is paused."),
}


def vocabulary() -> dict[str, Any]:
    return {
        "tiebreaks": TIEBREAKS,
        "results": RESULTS,
        "announcements": ANNOUNCEMENTS,
        "statuses": dict(Entrant.Status.choices),
    }


def as_sentence(row: AnnouncementRow) -> str:
    names = {key: shown_name(row[key] or "") for key in ("by", "about", "opener", "second")}
    value = RESULTS.get(row["value"], row["value"])
    return str(ANNOUNCEMENTS[row["kind"]]).format(**names, round=row["round"], value=value)
