from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class SubscriptionForm(forms.Form):
    email = forms.EmailField(label=_("Email address"), required=False, max_length=254)
    warnings = forms.BooleanField(
        label=_("Warn me before my time runs out, at most once an hour"), required=False
    )
    digest = forms.BooleanField(
        label=_("Tell me what is waiting, at most once a day"), required=False
    )
    language = forms.ChoiceField(label=_("Language of the mail"), choices=settings.LANGUAGES)

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        if (sent.get("warnings") or sent.get("digest")) and sent.get("email") == "":
            self.add_error("email", _("Mail needs an address."))
        return sent
