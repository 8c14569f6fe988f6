from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from games.models.labels import RULES
from games.records.limits import MAX_UNPACKED_BYTES
from games.records.text import encoding_name
from games.rules import Rule

_SIZES = [(size, f"{size}×{size}") for size in Rule.FREESTYLE.sizes]
_FROM_THE_FILE = ("", _("As in the file"))
_LANGUAGES = {
    "gb18030": _("Simplified Chinese"),
    "big5hkscs": _("Traditional Chinese"),
    "cp932": _("Japanese"),
    "euc_jp": _("Japanese"),
    "cp949": _("Korean"),
    "cp1251": _("Russian"),
    "koi8-r": _("Russian"),
    "cp1250": _("Central European"),
    "cp1252": _("Western European"),
    "utf-8": "Unicode",
}


def _encodings() -> list[tuple[str, str]]:
    named = ((codec, f"{name} ({encoding_name(codec)})") for codec, name in _LANGUAGES.items())
    return [("", str(_("Automatic"))), *named]


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or []]


class TermsForm(forms.Form):
    rule = forms.TypedChoiceField(label=_("Rule set"), choices=RULES, coerce=Rule)
    size = forms.TypedChoiceField(label=_("Board size"), choices=_SIZES, coerce=int)


class ImportForm(forms.Form):
    # An empty file among several is skipped by the reader, with a note.
    file = FilesField(label=_("Record files"), required=False, allow_empty_file=True)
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
    encoding = forms.ChoiceField(label=_("Text encoding"), choices=_encodings, required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and bool(given["file"]) == bool(given["text"].strip()):
            raise forms.ValidationError(_("Either choose a file or paste a record."))
        return given

    def contents(self) -> list[tuple[str, bytes]]:
        """Each file's name and bytes, with one to spare if they are too many."""
        files = [
            (file.name, file.read(MAX_UNPACKED_BYTES + 1)) for file in self.cleaned_data["file"]
        ]
        return files or [("", self.cleaned_data["text"].encode(errors="replace"))]

    def chosen_encoding(self) -> str | None:
        """Pasted text has been decoded already."""
        return (self.cleaned_data["encoding"] or None) if self.cleaned_data["file"] else "utf-8"
