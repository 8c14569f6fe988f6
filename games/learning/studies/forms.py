import re

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Pupil, User
from games.history.imports.forms import FilesField, ImportForm
from games.learning.studies import access
from games.models import Study
from games.models.labels import RULES
from games.models.study import MAX_STUDY_NAME_LENGTH
from games.records.limits import MAX_UNPACKED_BYTES
from games.rules import Rule
from games.runtime.refusals import RefusedError

VISIBILITIES = {
    Study.Visibility.PRIVATE: _("Private: only people whom I name"),
    Study.Visibility.LINK: _("Anyone who has the link"),
    Study.Visibility.PUBLIC: _("Public: listed for everyone"),
}
_RULES_OR_NONE = [("", _("Not stated")), *RULES.items()]
_MOST_NAMES = 300


def _name(label: object, required: bool = False) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_STUDY_NAME_LENGTH, required=required)  # type: ignore[arg-type]


class NewChapterForm(forms.Form):
    study = forms.ChoiceField(label=_("Study"), required=False)
    name = _name(_("Name of the chapter, and of a new study"))
    is_exercise = forms.BooleanField(
        label=_("An exercise: readers must find the moves"),
        required=False,
        help_text=_("They can read the study's other chapters, so keep the answer out of those."),
    )

    def offer_studies_of(self, user: User) -> None:
        studies = access.editable_by(user).order_by("-changed_at").values_list("pk", "name")
        self.fields["study"].choices = [("", _("A new study")), *studies]  # type: ignore[attr-defined]


class BlankOrFileForm(NewChapterForm):
    is_exercise = None  # type: ignore[assignment]
    file = FilesField(
        label=_("Files, if you have any"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "RenLib, SGF or any other record, or a zip, up to 10 MB. "
            "Without a file the chapter begins empty."
        ),
    )
    rule = forms.ChoiceField(
        label=_("Rule set"),
        choices=[("", _("As in the file, or not stated")), *RULES.items()],
        required=False,
    )
    size = forms.TypedChoiceField(
        label=_("Size of an empty board"),
        choices=[(size, f"{size}×{size}") for size in Rule.FREESTYLE.sizes],
        coerce=int,
        initial=15,
        required=False,
    )
    encoding = ImportForm.base_fields["encoding"]

    def clean_file(self) -> list[tuple[str, bytes]]:
        files = self.cleaned_data["file"]
        if sum(file.size for file in files) > MAX_UNPACKED_BYTES:
            raise forms.ValidationError(_("The files are larger than 10 MB."))
        return [(file.name, file.read()) for file in files]


class StudyForm(forms.Form):
    seen = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    name = _name(_("Name of the study"), required=True)
    visibility = forms.ChoiceField(label=_("Who can read it"), choices=VISIBILITIES)


class ChapterForm(forms.Form):
    seen = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    name = _name(_("Name of the chapter"))
    rule = forms.ChoiceField(label=_("Rule set"), choices=_RULES_OR_NONE, required=False)
    is_exercise = NewChapterForm.base_fields["is_exercise"]


class ShareForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        required=False,
        max_length=10_000,
        help_text=_("One, or several with spaces or commas between them."),
    )
    class_name = forms.ChoiceField(label=_("Or a whole class"), required=False)
    may_edit = forms.BooleanField(label=_("They may edit it too"), required=False)

    def offer_classes_of(self, teacher: User) -> None:
        self._pupils = Pupil.objects.filter(teacher=teacher, user__is_active=True)
        names = sorted(set(self._pupils.values_list("class_name", flat=True)) - {""})
        if names:
            self.fields["class_name"].choices = [("", "—"), *((name, name) for name in names)]  # type: ignore[attr-defined]
        else:
            del self.fields["class_name"]

    def people(self) -> list[User]:
        found = []
        for name in re.findall(r"[^\s,，、;；]+", self.cleaned_data["names"])[:_MOST_NAMES]:
            if (user := User.objects.named(name).first()) is None:
                raise RefusedError("no_such_member", name=name[:30])
            found.append(user)
        if chosen := self.cleaned_data.get("class_name"):
            found += [p.user for p in self._pupils.filter(class_name=chosen).select_related("user")]
        if not found:
            raise RefusedError("invalid", field=_("Names"))
        return found
