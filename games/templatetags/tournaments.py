"""The lobby, a table and a profile show tournaments through these, and import none."""

from typing import Any

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.models import Announcement, Entrant, Game, Table, Tournament
from games.models.labels import Source
from games.tournaments import words
from games.tournaments.queries import listing
from games.tournaments.queries.messages import announcement_row
from games.tournaments.systems.results import System

register = template.Library()
register.filter("as_sentence", words.as_sentence)

_PLACINGS_SHOWN = 20


@register.simple_tag
def tournament_at(table: Table) -> Tournament | None:
    if table.source != Source.TOURNAMENT:
        return None
    return Tournament.objects.filter(pairings__game=table.game_id).first()


@register.simple_tag
def correction_of(game: Game) -> str:
    """The announcement by which an organiser set aside this game's result, if one did."""
    made = Announcement.objects.filter(pairing__game=game).exclude(pairing__corrected="").last()
    return words.as_sentence(announcement_row(made)) if made else ""


@register.simple_tag
def placings(player: User, viewer: object) -> list[Entrant]:
    return list(listing.placings(player, _person(viewer))[:_PLACINGS_SHOWN])


@register.simple_tag
def current_tournaments(viewer: object) -> list[Tournament]:
    return listing.in_the_lobby(_person(viewer))


@register.filter
def format_of(tournament: Tournament) -> str:
    """Such as `Swiss · 5 rounds`."""
    system = words.SYSTEMS[tournament.system]
    if tournament.system == System.ARENA:
        length = _("%(minutes)d min") % {"minutes": tournament.minutes}
        return f"{system} · {length}"
    if tournament.system == System.ROUND_ROBIN:
        return _("Double round robin") if tournament.cycles == 2 else str(system)
    rounds = ngettext("%(count)d round", "%(count)d rounds", tournament.rounds)
    return f"{system} · {rounds % {'count': tournament.rounds}}"


@register.filter
def figure(value: float) -> str:
    return f"{round(value, 2):g}"


@register.filter
def outcome(value: str) -> Any:
    return words.OUTCOMES[value]


def _person(viewer: object) -> User | None:
    return viewer if isinstance(viewer, User) else None
