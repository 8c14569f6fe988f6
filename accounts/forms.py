import math
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import avatars
from accounts.models import Report, User
from accounts.names import name_key
from accounts.site import invitations
from accounts.site.models import current
from accounts.throttle import Limit, address_of, refund_each, spend_each
from accounts.tokens import MAX_TOKENS

_FAILURES_FOR_NAME_AT_ADDRESS = Limit("login", attempts=8, seconds=300)
# Room for a class of 60 behind one address to mistype several times each.
_FAILURES_AT_ADDRESS = Limit("login-address", attempts=400, seconds=600)
_FAILURES_FOR_NAME = Limit("login-name", attempts=100, seconds=600)
_WRONG_CODES_AT_ADDRESS = Limit("invitation", attempts=200, seconds=600)
_PASSWORD_CHECKS = Limit("confirm", attempts=8, seconds=300)

_EMAIL_HELP = _("Optional. Used to reset your password, and for mail that you ask for.")


def too_many_attempts(seconds: int) -> ValidationError:
    minutes = math.ceil(seconds / 60)
    message = ngettext(
        "Too many attempts. Try again in %(minutes)d minute.",
        "Too many attempts. Try again in %(minutes)d minutes.",
        minutes,
    )
    return ValidationError(message, code="throttled", params={"minutes": minutes})


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match."),
    }
    banned_user: User | None = None

    def clean(self) -> dict[str, Any]:
        name, address = name_key(self.cleaned_data.get("username", "")), address_of(self.request)
        limits = [
            (_FAILURES_FOR_NAME_AT_ADDRESS, (name, address)),
            (_FAILURES_AT_ADDRESS, address),
            (_FAILURES_FOR_NAME, name),
        ]
        # Counted first and refunded on success, so that parallel guesses cannot outrun the count.
        if wait := spend_each(limits):
            raise too_many_attempts(wait)
        cleaned = super().clean()
        if self.user_cache is not None:
            refund_each(limits)
        return cleaned

    def get_invalid_login_error(self) -> ValidationError:
        """The reason for a ban is told only to someone who knows the password."""
        user = User.objects.named(self.cleaned_data["username"]).first()
        if user and user.is_banned and user.check_password(self.cleaned_data["password"]):
            self.banned_user = user
            message = _("A moderator has banned this account. The reason given: %(reason)s")
            return ValidationError(message, code="banned", params={"reason": user.ban_reason})
        return super().get_invalid_login_error()


class AdminLoginForm(LoginForm, AdminAuthenticationForm):
    error_messages = AdminAuthenticationForm.error_messages


class RegistrationForm(BaseUserCreationForm[User]):
    code = forms.CharField(
        label=_("Invitation code"),
        max_length=80,
        error_messages={"required": _("This site needs an invitation code to register.")},
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    field_order = ["code"]

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": _("Shown to other players. Any language."), "email": _EMAIL_HELP}

    def __init__(self, *args: Any, address: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._address = address
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
        if not settings.EMAIL_HOST:
            del self.fields["email"]
        if not current().needs_invitation:
            del self.fields["code"]

    def clean_code(self) -> str:
        # Counted first and refunded on success, so that parallel guesses cannot outrun the count.
        if wait := _WRONG_CODES_AT_ADDRESS.spend(self._address):
            raise too_many_attempts(wait)
        code = invitations.tidied(self.cleaned_data["code"])
        if not invitations.is_usable(code):
            raise ValidationError(invitations.BAD_CODE)
        _WRONG_CODES_AT_ADDRESS.refund(self._address)
        return code


class PictureField(forms.FileField):
    def __init__(self, label: Any) -> None:
        super().__init__(
            label=label,
            required=False,
            help_text=format_lazy(
                _("JPEG, PNG, WebP or GIF, up to {limit} MB."), limit=avatars.MAX_UPLOAD_MB
            ),
            widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        )


class ProfileForm(forms.ModelForm[User]):
    picture = PictureField(_("Picture"))
    remove_picture = forms.BooleanField(label=_("Remove my picture"), required=False)
    gender = forms.ChoiceField(
        label=_("Gender"), required=False, choices=[("", _("Not shown")), *User.Gender.choices]
    )

    challengers = forms.ChoiceField(
        label=_("Who may challenge me"), required=False, choices=User.Challengers.choices
    )

    field_order = ["picture", "remove_picture", "gender", "email", "challengers", "is_bot"]

    class Meta:
        model = User
        fields = ["gender", "email", "challengers", "is_bot"]
        labels = {"is_bot": _("This account is a bot")}
        help_texts = {
            "email": _EMAIL_HELP,
            "is_bot": _("Tick this if a program chooses its moves. Other players will see it."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A form that was open before pictures were turned off keeps the field, to show the refusal.
        if not current().pictures and "picture" not in self.files:
            del self.fields["picture"]

    def clean_challengers(self) -> str:
        """A form that was open before this field existed leaves it as it is."""
        return str(self.cleaned_data["challengers"] or self.instance.challengers)

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        if upload and not current().pictures:
            raise ValidationError(_("Pictures are turned off on this site. Save without one."))
        return avatars.from_upload(self.instance, upload) if upload else None


class TokenForm(forms.Form):
    purpose = forms.CharField(label=_("What is the token for?"), max_length=40)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_purpose(self) -> str:
        purpose: str = self.cleaned_data["purpose"]
        # This is also what stops a reload of the page from making a second token.
        if self.user.tokens.filter(name=purpose).exists():
            raise ValidationError(_("You already have a token for that."))
        if self.user.tokens.count() >= MAX_TOKENS:
            message = _("You have %(limit)d tokens. Revoke one first.")
            raise ValidationError(message, params={"limit": MAX_TOKENS})
        return purpose


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Reason.choices)
    comment = forms.CharField(label=_("Details (optional)"), max_length=500, required=False)


class BanForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("They read this when they try to log in.")
    )


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> None:
        if wait := _PASSWORD_CHECKS.spend(self.user.pk):
            raise too_many_attempts(wait)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))
