"""Keeps logging in, in one tab, from breaking the others."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from gomoku_site.middleware import Handler


def keep_csrf_token(get_response: Handler) -> Handler:
    """Django changes the token at a login, which would spoil every form that is already open.

    It does so against someone who knew the token beforehand. They still cannot use it, because a
    browser names the site that a form comes from, and Django refuses any other than this one.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        secret = request.META.get("CSRF_COOKIE")
        response = get_response(request)
        if secret is not None:
            request.META["CSRF_COOKIE"] = secret
            if settings.CSRF_COOKIE_NAME in response.cookies:
                response.cookies[settings.CSRF_COOKIE_NAME].set(
                    settings.CSRF_COOKIE_NAME, secret, secret
                )
        return response

    return middleware


def keep_session_cookie(get_response: Handler) -> Handler:
    """Django deletes a cookie whose session is gone, but a login may have just replaced both.

    The answer to another tab's request would then delete the new cookie. Logging out is a POST.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if request.method in ("GET", "HEAD") and cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response

    return middleware
