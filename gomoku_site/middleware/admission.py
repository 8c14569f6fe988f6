"""Applies the operator's choice of who may come in to every page and REST route."""

from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.functional import SimpleLazyObject

from accounts import tokens
from accounts.models import User
from accounts.sessions import user_of_session
from accounts.site.models import current
from games.runtime.refusals import MESSAGES
from games.runtime.rest.authentication import BearerAuthentication
from gomoku_site.middleware import Handler
from gomoku_site.middleware.failures import wants_json

_WHERE_GUESTS_BRING_THEIR_GAMES = ("login", "register", "password_reset_confirm", "logout")


class AdmissionMiddleware:
    """Where a login is required, a view is open only if it is marked `login_not_required`."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        find = user_of_session if current().guests_may_stay else _user_but_no_guest
        request.user = SimpleLazyObject(partial(find, request))  # type: ignore[assignment]
        return self._get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if not current().login_required or _is_open(view) or _will_check_a_token(request, view):
            return None
        return None if request.user.is_authenticated else _turned_away(request)


def _user_but_no_guest(request: HttpRequest) -> User | AnonymousUser:
    """The guest's session is left alone, so that their games are there if they get an account."""
    user = user_of_session(request)
    route = request.resolver_match.view_name if request.resolver_match else None
    if isinstance(user, User) and (not user.is_guest or route in _WHERE_GUESTS_BRING_THEIR_GAMES):
        return user
    return AnonymousUser()


def _is_open(view: Any) -> bool:
    """DRF puts the mark on every view of its own, which it knows by `cls`, so there it is void."""
    return not getattr(view, "login_required", True) and not hasattr(view, "cls")


def _will_check_a_token(request: HttpRequest, view: Any) -> bool:
    """Such a view refuses a bad token itself, even on a route that needs no login."""
    schemes = getattr(getattr(view, "cls", None), "authentication_classes", ())
    presented = tokens.presented_digest(request.headers.get("Authorization", ""))
    return presented is not None and BearerAuthentication in schemes[:1]


def _turned_away(request: HttpRequest) -> HttpResponse:
    if wants_json(request):
        body = {"code": "not_authenticated", "message": MESSAGES["login_required"]}
        return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Bearer"})
    # The address to which a form is sent may have no page to come back to.
    return redirect_to_login("/" if request.method == "POST" else request.get_full_path())
