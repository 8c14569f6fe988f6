from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts.models import User
from games import labels
from games.models import Game
from games.models.terms import Terms

register = template.Library()


@register.simple_tag
def vocabulary() -> dict[str, Any]:
    """The site's words for stored values, handed to scripts so that they are translated once."""
    return {
        "rules": labels.RULES,
        "openings": labels.OPENINGS,
        "colours": labels.COLOURS,
        "reasons": dict(labels.Reason.choices),
    }


@register.filter
def result_for(game: Game, player: User | None) -> str:
    """`win` or `loss` from this player's side, and empty for anything else."""
    if player is None or not game.winner or not isinstance(player, User):
        return ""
    return "win" if game.player(game.winner) == player else "loss"


@register.filter
def headline(game: Game) -> str:
    if game.winner:
        return _("%(name)s won") % {"name": game.player(game.winner).username}
    return _("Draw") if game.is_scored else _("No result")


@register.filter
def describe(terms: Terms) -> str:
    parts = [labels.RULES[terms.rule], f"{terms.size}×{terms.size}"]
    if terms.opening != "free":
        parts.append(labels.OPENINGS[terms.opening])
    if clock := terms.clock:
        minutes, seconds = divmod(clock.initial, 60)
        parts.append(f"{minutes}{f':{seconds:02}' if seconds else ''}+{clock.increment}")
        if clock.per_move:
            parts.append(_("%(seconds)d s a move") % {"seconds": clock.per_move})
    if terms.rated:
        parts.append(_("Rated"))
    if terms.private:
        parts.append(_("Private"))
    return " · ".join(map(str, parts))
