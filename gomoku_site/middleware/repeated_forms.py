"""A form that arrives twice is carried out once, and both copies get the same answer.

Two copies are the same if they have the same fields and come from one showing of one page. Django
masks the CSRF token anew for each page, and lib/forms.js adds a `showing` that is new after Back.
A form that failed is not remembered, so it can be sent again.
"""

import hashlib
import json
import time
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH

from accounts.submissions import SentForm, is_done
from games.runtime import page_slots
from gomoku_site.middleware import Handler

_POLL_SECONDS = 0.1


def middleware(get_response: Handler) -> Handler:
    """It stands outside the session's middleware, because the answer includes its cookie."""

    def once(request: HttpRequest) -> HttpResponse:
        if not _is_from_a_page(request):
            return get_response(request)
        sent = SentForm(_content(request))
        while not sent.claim():
            if (answer := sent.answer()) is None:
                with page_slots.released():
                    time.sleep(_POLL_SECONDS)
            elif replayed := _replay(request, answer):
                return replayed
            else:
                sent.forget()
        response = get_response(request)
        # The form has been dealt with, and its sender must hear so whatever the database does.
        with suppress(Error):
            if is_done(response):
                sent.keep(_serialised(request, response))
            else:
                sent.forget()
        return response

    return once


def _is_from_a_page(request: HttpRequest) -> bool:
    if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return False
    if request.path.startswith("/api/") or "X-CSRFToken" in request.headers:
        return False
    token = request.POST.get("csrfmiddlewaretoken", "")
    return "showing" in request.POST or len(token) == CSRF_TOKEN_LENGTH


def _content(request: HttpRequest) -> bytes:
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((field, upload.name, digest.hexdigest()))
    browser = request.COOKIES[settings.CSRF_COOKIE_NAME]
    fields = sorted(request.POST.lists())
    return json.dumps([browser, request.get_full_path(), fields, files]).encode()


def _session_key(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _serialised(request: HttpRequest, response: HttpResponse) -> str:
    before, changed = _session_key(request), response.cookies.get(settings.SESSION_COOKIE_NAME)
    return json.dumps(
        {
            "sessions": [before, before if changed is None else changed.value],
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
            "text": response.text,
        }
    )


def _replay(request: HttpRequest, serialised: str) -> HttpResponse | None:
    """None if they have logged in or out since, which makes this a new request."""
    answer = json.loads(serialised)
    before, after = answer["sessions"]
    if _session_key(request) not in (before, after):
        return None
    if after and after != before and not SessionStore().exists(after):
        return None
    response = HttpResponse(answer["text"], status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
