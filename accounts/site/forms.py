from typing import Any

from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.forms import PictureField
from accounts.models import User
from accounts.site import invitations
from accounts.site.accent import USUAL_ACCENT
from accounts.site.models import PAGES, InvitationCode, SiteSettings

_MOST_BACKUPS = 100
_LOGO_FIELDS = ("new_logo", "remove_logo")


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    new_logo = PictureField(_("Logo"))
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    footer_link = forms.URLField(
        label=_("Its link"), required=False, max_length=200, assume_scheme="https"
    )
    backups_kept = forms.IntegerField(
        label=_("Backups to keep"),
        min_value=1,
        max_value=_MOST_BACKUPS,
        help_text=_("The oldest is deleted once a new one is whole."),
    )

    class Meta:
        model = SiteSettings
        fields = [
            *("name", "accent", "notice", *PAGES, "footer", "footer_link"),
            *("registration", "login_required", "guests", "chat", "voice", "pictures"),
            *("backup_hours", "backups_kept"),
        ]
        widgets = {
            "accent": forms.TextInput({"type": "color"}),
            "notice": forms.Textarea({"rows": 5}),
            **{page: forms.Textarea({"rows": 6}) for page in PAGES},
        }
        help_texts = {
            "name": _("For the header, the browser's tab, the installed app and mail."),
            "accent": format_lazy(
                _("It is darkened or lightened as text needs. The usual one is {colour}."),
                colour=USUAL_ACCENT,
            ),
            "footer": _("Such as an ICP licence number."),
            "login_required": _("This also turns off guests, and embeds on other sites."),
            "guests": _("Turning this off also shuts out the guests who are here now."),
            "chat": _("At tables, in the lobby and in tournaments. Off, old messages are hidden."),
            "pictures": _("Off, the uploaded ones are kept, but not shown."),
        }

    def __init__(self, operator: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._operator = operator
        # The page carries each value as it was shown, so a tab that has been open for a week
        # saves what was changed in it, and does not put everything else back.
        for name in self.Meta.fields:
            self.fields[name].show_hidden_initial = True
        if self.instance.logo:
            self.fields["remove_logo"].help_text = format_html(
                '<img src="{}" alt="{}" width="64" height="64">', self.instance.logo_url, _("Logo")
            )
        else:
            self.fields["remove_logo"].widget = forms.HiddenInput()
        if not settings.GUESTS_ALLOWED:
            self._overrule("guests", False, "GOMOKU_GUESTS=off")
        if not settings.REGISTRATION_OPEN:
            self._overrule("registration", "closed", "GOMOKU_REGISTRATION=off")

    def _overrule(self, name: str, value: object, variable: str) -> None:
        field, self.initial[name] = self.fields[name], value
        field.disabled = True
        field.help_text = _("The server's environment decides this, with {variable}.").format(
            variable=variable
        )

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        return avatars.from_upload(self._operator, upload, as_logo=True) if upload else None

    def changes(self) -> dict[str, Any]:
        """By the model's field names."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        logo, removed = (changed.pop(name, None) for name in _LOGO_FIELDS)
        return changed | {"logo": logo or b""} if logo or removed else changed


class InvitationCodeForm(forms.ModelForm[InvitationCode]):
    class Meta:
        model = InvitationCode
        fields = ["code", "purpose", "most_uses", "expires_at"]
        help_texts = {"code": _("It works while registration is by invitation code.")}

    def clean_code(self) -> str:
        return invitations.tidied(self.cleaned_data["code"])
