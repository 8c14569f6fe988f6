"""Lets other sites frame the pages under /embed/, and makes those the same for everyone.

No cookie is read or set there. So a framing site cannot trick anyone into acting as themselves,
and nothing changes when a browser blocks the cookies of frames.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation

from games.embeds.urls import FOLDER
from gomoku_site.middleware import Handler
from gomoku_site.middleware.content_policy import FRAMEABLE_POLICY

_PREFIX = f"/{FOLDER}"
_RETRY_SECONDS = 30


def middleware(get_response: Handler) -> Handler:
    def for_a_frame(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(_PREFIX):
            return get_response(request)
        # The address says what a page's cookies would.
        names = {"lang": settings.LANGUAGE_COOKIE_NAME, "timezone": "timezone"}
        request.COOKIES = {names[key]: request.GET[key] for key in names if key in request.GET}
        response = get_response(request)
        response.cookies.clear()
        if response.get("Content-Type", "").startswith("text/html"):
            if response.status_code != 200 and not response.get("Location", "").startswith(_PREFIX):
                _say_it_is_unavailable(request, response)
            response["Content-Security-Policy"] = FRAMEABLE_POLICY
            response.xframe_options_exempt = True
        return response

    return for_a_frame


def _say_it_is_unavailable(request: HttpRequest, response: HttpResponse) -> None:
    """In place of an error page or the way to the login page, which may not be framed."""
    if "Location" in response:
        response.status_code = 403
        del response["Location"]
    if temporary := response.status_code >= 500:
        response["Refresh"] = _RETRY_SECONDS
    with translation.override(translation.get_language_from_request(request)):
        # Without the context processors, because the database may be what has failed.
        context = {"request": request, "temporary": temporary}
        response.content = render_to_string("embeds/unavailable.html", context)
    response["Content-Length"] = len(response.content)
    response["Cache-Control"] = "no-store"
