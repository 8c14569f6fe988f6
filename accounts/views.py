from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse_lazy
from django.utils.cache import patch_cache_control
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django.views.generic import FormView, View

from accounts import avatars, banned
from accounts.forms import LoginForm, RegistrationForm, too_many_attempts
from accounts.guests import user_or_new_guest
from accounts.models import NAME_TAKEN, Avatar, User
from accounts.reset_limit import RESETS_FOR_EMAIL
from accounts.site import invitations
from accounts.site.models import current
from accounts.throttle import Limit, address_of

REGISTRATIONS_AT_ADDRESS = Limit("register", attempts=500, seconds=3600)
_RESETS_AT_ADDRESS = Limit("reset-address", attempts=100, seconds=3600)


def viewer_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def user_of(request: HttpRequest) -> User:
    """The user of a view that requires a login."""
    assert isinstance(request.user, User)
    return request.user


@method_decorator(login_not_required, name="dispatch")
class RegisterView(auth_views.RedirectURLMixin, FormView[RegistrationForm]):
    form_class = RegistrationForm
    template_name = "accounts/register.html"
    next_page = "/"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"code": self.request.GET.get("code", "")}

    def get_form_kwargs(self) -> dict[str, Any]:
        """A guest's account becomes the member's, games and all."""
        kwargs = super().get_form_kwargs() | {"address": address_of(self.request)}
        viewer = viewer_of(self.request)
        if viewer and viewer.is_guest and self.request.method == "POST":
            # A copy, because a form that fails validation has still changed its instance.
            member = kwargs["instance"] = User.objects.get(pk=viewer.pk)
            member.kind = User.Kind.MEMBER
            member.avatar_version += 1
        return kwargs

    def form_valid(self, form: RegistrationForm) -> HttpResponse:
        if not current().registration_open:
            return self.render_to_response(self.get_context_data(), status=403)
        if wait := REGISTRATIONS_AT_ADDRESS.spend(address_of(self.request)):
            form.add_error(None, too_many_attempts(wait))
            return self.form_invalid(form)
        # The password is hashed here, before the transaction takes any lock.
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                if "code" in form.fields:
                    invitations.use(form.cleaned_data["code"])
                user.save()
        except ValidationError as used_up:
            form.add_error(None, used_up)
            return self.form_invalid(form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        login(self.request, user)
        return super().form_valid(form)


class GuestView(auth_views.RedirectURLMixin, View):
    next_page = "/"

    def post(self, request: HttpRequest) -> HttpResponse:
        if user_or_new_guest(request) is None:
            return auth_views.redirect_to_login(self.get_success_url())
        return HttpResponseRedirect(self.get_success_url())


class LoginView(auth_views.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def form_invalid(self, form: Any) -> HttpResponse:
        if form.banned_user:
            banned.admit(self.request, form.banned_user)
        response = super().form_invalid(form)
        if form.has_error("__all__", "throttled"):
            response.status_code = 429
        return response


class PasswordChangeView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("settings")
    success_message = _("Your password is changed.")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("register") if user_of(request).is_guest else super().get(request)


class PasswordResetView(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("login")
    success_message = _(
        "If an account has that address, a link will be sent to it. "
        "If none comes in 20 minutes, ask again."
    )

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.EMAIL_HOST:
            return self.form_invalid(form)
        wait = _RESETS_AT_ADDRESS.spend(address_of(self.request)) or RESETS_FOR_EMAIL.spend(
            form.cleaned_data["email"].casefold()
        )
        if wait:
            form.add_error(None, too_many_attempts(wait))
            return self.form_invalid(form)
        return super().form_valid(form)


class PasswordResetConfirmView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    post_reset_login = True
    success_url = "/"
    success_message = _("Your password is changed.")


@require_safe
def avatar(request: HttpRequest, user_id: int, version: int) -> HttpResponse:
    user, site = get_object_or_404(User, pk=user_id), current()
    if site.pictures and (upload := Avatar.objects.filter(user=user).first()):
        response = HttpResponse(bytes(upload.webp), content_type="image/webp")
    else:
        response = HttpResponse(avatars.generated_svg(user), content_type="image/svg+xml")
    if version == user.shown_avatar_version:
        audience = "private" if site.login_required else "public"
        patch_cache_control(response, **{audience: True}, max_age=24 * 3600)
    return response
