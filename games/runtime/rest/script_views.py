"""For the requests that pages' own scripts make. They are no public interface."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from accounts.guests import user_or_new_guest
from accounts.models import User
from games.runtime.refusals import RefusedError


def json_reply(view: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def reply(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return JsonResponse(view(request, **arguments))
        except RefusedError as refusal:
            return JsonResponse({"code": refusal.code, "message": refusal.message}, status=400)

    return reply


def asker_of(request: HttpRequest) -> User:
    user = user_or_new_guest(request)
    if user is None:
        raise RefusedError("login_required")
    return user
