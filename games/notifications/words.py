"""What a notification says, in the reader's language."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.names import shown_name
from games.models import Notification

Kind = Notification.Kind

_BY_KIND: dict[str, Any] = {
    Kind.YOUR_MOVE: _("It is your move against {name}."),
    Kind.LOW_TIME: _("You have little time left against {name}."),
    Kind.OFFER: _("{name} offers a draw."),
    Kind.CHALLENGE: _("{name} challenges you to a slow game."),
    Kind.DECLINED: _("{name} declined your challenge."),
    Kind.BEGUN: _("Your slow game with {name} has begun."),
    Kind.RESULT: _("Your game with {name} ended with no result."),
    Kind.TOURNAMENT: _("The tournament “{value}” is about to start."),
    Kind.STANDINGS: _("The tournament “{value}” is over. See where you came."),
    Kind.REVIEW: _("The review that you asked for is ready."),
    Kind.IMPORT: _("Your import has finished."),
    Kind.STUDY: _("{name} shared the study “{value}” with you."),
    Kind.SOLVED: _("{name} solved an exercise in “{value}”."),
}
_BY_KIND_AND_VALUE: dict[tuple[str, str], Any] = {
    (Kind.OFFER, "undo"): _("{name} asks for a takeback."),
    (Kind.DECLINED, "draw"): _("{name} declined a draw."),
    (Kind.DECLINED, "undo"): _("{name} declined a takeback."),
    (Kind.RESULT, "wins"): _("You won against {name}."),
    (Kind.RESULT, "losses"): _("You lost against {name}."),
    (Kind.RESULT, "draws"): _("You drew with {name}."),
    (Kind.IMPORT, "failed"): _("Your import has failed."),
}


def sentence(notification: Notification) -> str:
    kind, value, count = notification.kind, notification.value, notification.count
    if kind == Kind.MESSAGE:
        words = ngettext(
            "{name} wrote {count} message in your game.",
            "{name} wrote {count} messages in your game.",
            count,
        )
    else:
        words = str(_BY_KIND_AND_VALUE.get((kind, value), _BY_KIND[kind]))
    name = shown_name(notification.about.username) if notification.about else ""
    return words.format(name=name, value=value, count=count)


def time_until(moment: datetime) -> str:
    minutes = max(0, (moment - timezone.now()) // timedelta(minutes=1))
    parts = {"days": minutes // (24 * 60), "hours": minutes // 60 % 24, "minutes": minutes % 60}
    return (_("{days} d {hours} h") if parts["days"] else _("{hours} h {minutes} min")).format(
        **parts
    )
