import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.links import shareable
from accounts.models import User
from accounts.names import shown_name
from games.models import Game, labels
from games.models.terms import Terms
from games.notifications.queries import Counts, counts
from games.notifications.words import time_until
from games.play import results
from games.play.ratings import queries as ratings
from games.play.settings import TableSettings
from games.rules.clock import DAYS_A_MOVE, TimeControl
from games.rules.opening_names import named_opening
from games.rules.openings import Opening

register = template.Library()
register.filter("shown", shown_name)
register.filter("time_until", time_until)
register.filter("headline", results.headline)
register.simple_tag(named_opening)

_SAMPLE_GAME = ["e5", "e6", "f6", "d4", "g7", "d5", "f5", "d6", "d7", "f7", "g5", "c4"]


@register.simple_tag
def vocabulary() -> dict[str, Any]:
    """The site's words for stored values, handed to scripts so that they are translated once."""
    return {
        "rules": labels.RULES,
        "openings": labels.OPENINGS,
        "colours": labels.COLOURS,
        "opponents": labels.OPPONENTS,
        "reasons": dict(labels.Reason.choices),
        "headlines": results.HEADLINES,
        "without_a_winner": results.WITHOUT_A_WINNER,
    }


@register.simple_tag
def rating_change(game: Game, colour: str) -> str:
    """Such as `1500 +162`, or nothing for a game that changed no rating."""
    if game.black_rating_after is None:
        return ""
    return "{before} {change:+}".format(**ratings.change(game, colour)).replace("-", "−")


@register.filter
def local_time(moment: datetime, style: str = "moment") -> str:
    """A `moment`, `day` or `month`, which the page's script writes in the reader's time zone."""
    pattern = {"moment": "DATETIME_FORMAT", "day": "DATE_FORMAT", "month": "YEAR_MONTH_FORMAT"}
    text = date_format(timezone.localtime(moment), pattern[style])
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>', moment.isoformat(), style, text
    )


@register.filter
def label(value: str, kind: str) -> Any:
    return vocabulary()[kind][value]


@register.filter
def result_for(game: Game, player: User | None) -> str:
    """`win` or `loss` from this player's side, and empty for anything else."""
    if player is None or not game.winner or game.one_screen or not isinstance(player, User):
        return ""
    return "win" if game.player(game.winner) == player else "loss"


@register.simple_tag
def slow_clocks() -> dict[int, str]:
    return {days: labels.days_a_move(days) for days in DAYS_A_MOVE}


@register.simple_tag
def inbox_counts(user: User) -> Counts:
    return counts([user.pk])[user.pk]


@register.simple_tag
def all_openings() -> list[Opening]:
    return list(Opening)


@register.filter
def as_seek(settings: TableSettings) -> str:
    fields = asdict(settings)
    return json.dumps(
        {name: fields[name] for name in ("rule", "size", "opening", "clock", "rated")}
    )


@register.filter
def time_control(clock: TimeControl) -> str:
    minutes, seconds = divmod(clock.initial, 60)
    return f"{minutes}{f':{seconds:02}' if seconds else ''}+{clock.increment}"


@register.filter
def describe(terms: Terms) -> str:
    parts = [labels.RULES[terms.rule], f"{terms.size}×{terms.size}"]
    if terms.opening != "free":
        parts.append(labels.OPENINGS[terms.opening])
    if clock := terms.clock:
        parts.append(time_control(clock))
        if clock.per_move:
            parts.append(_("%(seconds)d s a move") % {"seconds": clock.per_move})
    if terms.clock_days:
        parts.append(labels.days_a_move(terms.clock_days))
    if terms.rated:
        parts.append(_("Rated"))
    if terms.computer_level is not None:
        parts.append(_("Level %(level)d") % {"level": terms.computer_level})
    if isinstance(terms, Game) and terms.coached:
        parts.append(_("With the coach"))
    if terms.one_screen:
        parts.append(_("One screen"))
    if terms.private:
        parts.append(_("Private"))
    return " · ".join(map(str, parts))


@register.simple_tag(takes_context=True)
def preview_picture(context: template.Context, size: int = 9, moves: Sequence[str] = ()) -> str:
    """The address of the picture that a chat app shows for a link."""
    query = urlencode({"size": size if moves else 9, "moves": "".join(moves or _SAMPLE_GAME)})
    path, request = f"{reverse('diagram_png')}?{query}", context.get("request")
    return shareable(request, path) if request else path
