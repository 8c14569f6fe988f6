"""A teacher's pages: classes, new accounts and login slips."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import class_lists, classes
from accounts.forms import too_many_attempts
from accounts.links import shareable
from accounts.models import User
from accounts.submissions import mark_as_done
from accounts.throttle import Limit
from accounts.views import user_of

View = Callable[[HttpRequest], HttpResponse]

_REQUESTS = Limit("classes", attempts=200, seconds=3600)
_ENCODINGS = {
    "": _("Work it out"),
    "utf-8": "UTF-8",
    "gb18030": "GBK / GB18030",
    "big5": "Big5",
    "cp1252": "Windows-1252",
}


class ClassForm(forms.Form):
    class_name = forms.CharField(label=_("Name of the class"), max_length=40)
    names = forms.CharField(
        label=_("Names"),
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("One on each line, or pasted from a spreadsheet."),
    )
    file = forms.FileField(
        label=_("Or a file"), required=False, help_text=_("Excel (.xlsx), CSV or plain text.")
    )
    encoding = forms.ChoiceField(label=_("The file's encoding"), choices=_ENCODINGS, required=False)

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        if upload := sent.get("file"):
            if upload.size > class_lists.MAX_BYTES:
                raise ValidationError(_("That file is too large for a list of names."))
            names = class_lists.names_in_file(upload.read(), sent.get("encoding", ""))
        else:
            names = class_lists.names_in_text(sent.get("names", ""))
        if not 1 <= len(names) <= classes.MAX_IN_A_CLASS:
            message = _("The list must have from 1 to %(limit)d names. It has %(count)d.")
            raise ValidationError(
                message, params={"limit": classes.MAX_IN_A_CLASS, "count": len(names)}
            )
        return {**sent, "names": names}


def _for_teachers(view: View) -> Callable[..., HttpResponse]:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not user_of(request).may_teach:
            raise PermissionDenied
        if request.method == "POST" and (wait := _REQUESTS.spend(user_of(request).pk)):
            messages.error(request, too_many_attempts(wait).messages[0])
            return redirect("classes")
        return view(request)

    return guarded


@_for_teachers
def class_list(request: HttpRequest) -> HttpResponse:
    teacher = user_of(request)
    context = {
        "classes": {
            name: classes.pupils_of(teacher, name) for name in classes.class_names(teacher)
        },
        "teachers": User.objects.filter(is_teacher=True).order_by("name_key"),
    }
    return render(request, "accounts/classes.html", context)


@_for_teachers
def new_class(request: HttpRequest) -> HttpResponse:
    """The names are shown as they were read, and accounts are made only of names seen that way."""
    form = ClassForm(initial={"class_name": request.GET.get("class")})
    if request.method == "POST":
        form = ClassForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "accounts/new_class.html", {"form": form})
    class_name, names = form.cleaned_data["class_name"], form.cleaned_data["names"]
    problems = classes.problems_with(names)
    if not problems and request.POST.get("seen", "").split() == names:
        try:
            return _slips(request, classes.make_accounts(user_of(request), class_name, names))
        except ValidationError as error:
            messages.error(request, error.messages[0])
    as_read = "\n".join(names)
    context = {
        "form": ClassForm(initial={"class_name": class_name, "names": as_read}),
        "problems": problems,
        "seen": "" if problems else as_read,
        "count": len(names),
    }
    return render(request, "accounts/new_class.html", context)


@_for_teachers
def reset_passwords(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.getlist("pupil")[: classes.MAX_IN_A_CLASS]
    ids = [int(key) for key in chosen if key.isdecimal() and len(key) < 10]
    if ids and "take_out" in request.POST:
        user_of(request).pupils.filter(user__in=ids).delete()
        return redirect("classes")
    if slips := classes.reset_passwords(user_of(request), ids):
        return _slips(request, slips)
    messages.error(request, _("Tick the pupils first."))
    return redirect("classes")


@_for_teachers
def allow_teacher(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_staff:
        raise PermissionDenied
    named = User.objects.named(request.POST.get("name", "").strip())
    members = named.filter(kind=User.Kind.MEMBER, deleted_at=None)
    if request.method == "POST" and not members.update(is_teacher="forbid" not in request.POST):
        messages.error(request, _("Nobody has that name."))
    return redirect("classes")


def _slips(request: HttpRequest, slips: Sequence[classes.Slip]) -> HttpResponse:
    # No redirect: the passwords would have to be stored to survive one.
    context = {"slips": slips, "site": shareable(request, "/")}
    return mark_as_done(render(request, "accounts/slips.html", context))
