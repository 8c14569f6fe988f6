"""Pages use the reader's time zone, which lib/time-zone.js puts in a cookie. The API uses UTC."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from gomoku_site.middleware import Handler

_zones = cache(available_timezones)


def middleware(get_response: Handler) -> Handler:
    def in_their_zone(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("timezone")
        known = zone is not None and not request.path.startswith("/api/") and zone in _zones()
        with timezone.override(zone if known else None):
            return get_response(request)

    return in_their_zone
