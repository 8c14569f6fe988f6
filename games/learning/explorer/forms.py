from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.history.games.forms import PlayerField
from games.learning.explorer.queries import Imports, SiteGames
from games.models.labels import COLOURS, OPENINGS

SOURCES = {"site": _("Games on this site"), "imports": _("My imported games")}


class SourceForm(forms.Form):
    """Which games to explore."""

    source = forms.ChoiceField(label=_("Games"), required=False, choices=SOURCES)
    opening = forms.ChoiceField(
        label=_("Opening rule"), required=False, choices={"": _("Any"), **OPENINGS}
    )
    player = PlayerField(label=_("Player"), required=False)
    colour = forms.ChoiceField(
        label=_("Playing as"), required=False, choices={"": _("Any"), **COLOURS}
    )

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("source") == "imports":
            if any(given.get(name) for name in ("player", "colour", "opening")):
                self.add_error(
                    "source", _("Imported games have no player, colour or opening rule to choose.")
                )
        elif given.get("colour") and not (given.get("player") or self.has_error("player")):
            self.add_error("player", _("Name a player to choose their colour."))

    def wanted(self, viewer: User | None) -> SiteGames | Imports | None:
        """None if it takes a login."""
        given = self.cleaned_data
        if given["source"] != "imports":
            return SiteGames(given["player"], given["colour"], given["opening"])
        return Imports(viewer) if viewer else None
