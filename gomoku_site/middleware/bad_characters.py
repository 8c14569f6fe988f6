"""Keeps out the characters that cannot be stored or sent back: NUL and the lone surrogates."""

import re

from django.http import HttpRequest, HttpResponse

from gomoku_site.middleware import Handler

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def middleware(get_response: Handler) -> Handler:
    """In what is only looked up they become U+FFFD, so the view finds nothing and says so.

    A form's fields stay as they were typed. Read as UTF-8 they can hold no surrogate, and Django's
    fields refuse a NUL with a message beside the field.
    """

    def cleaned(request: HttpRequest) -> HttpResponse:
        # A Content-Type could name a character set such as UTF-7, which has lone surrogates.
        request.encoding = "utf-8"
        request.path_info = _storable(request.path_info)
        request.META["QUERY_STRING"] = _storable(request.META.get("QUERY_STRING", "")).replace(
            "%00", "%EF%BF%BD"
        )
        request.COOKIES = {
            name: value for name, value in request.COOKIES.items() if not _UNSTORABLE.search(value)
        }
        return get_response(request)

    return cleaned


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
