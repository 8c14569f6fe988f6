from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.labels import RULES
from games.records.limits import MAX_BYTES
from games.rules import Rule

_SIZES = [(size, f"{size}×{size}") for size in Rule.FREESTYLE.sizes]
_FROM_THE_FILE = ("", _("As in the file"))


class TermsForm(forms.Form):
    rule = forms.TypedChoiceField(label=_("Rule set"), choices=RULES, coerce=Rule)
    size = forms.TypedChoiceField(label=_("Board size"), choices=_SIZES, coerce=int)


class ImportForm(forms.Form):
    file = forms.FileField(label=_("Record file"), required=False)
    text = forms.CharField(
        label=_("Or paste a record"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "placeholder": "h8 i9 j7 …", "spellcheck": "false"}),
    )
    rule = forms.TypedChoiceField(
        label=_("Rule set"),
        choices=[_FROM_THE_FILE, *RULES.items()],
        coerce=Rule,
        required=False,
        empty_value=None,
    )
    size = forms.TypedChoiceField(
        label=_("Board size"),
        choices=[_FROM_THE_FILE, *_SIZES],
        coerce=int,
        required=False,
        empty_value=None,
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and bool(given["file"]) == bool(given["text"].strip()):
            raise forms.ValidationError(_("Either choose a file or paste a record."))
        return given

    def content(self) -> tuple[bytes, str]:
        """The bytes, with one to spare if they are too many, and the name of their file."""
        if file := self.cleaned_data["file"]:
            return file.read(MAX_BYTES + 1), file.name
        return self.cleaned_data["text"].encode(errors="replace"), ""
