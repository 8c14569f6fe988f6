from datetime import timedelta

import redis
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.models import Process
from games.runtime.hub import PROCESS_ID
from gomoku_site.serving import background_tasks

_WORKER_SILENCE = timedelta(seconds=10)
_REDIS_SECONDS = 2


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    if fault := _fault():
        return JsonResponse({"status": f"{fault} unavailable"}, status=503)
    return JsonResponse({"status": "ok"})


def _fault() -> str | None:
    recently = timezone.now() - _WORKER_SILENCE
    try:
        # The worker writes this each second, so it also shows that writes succeed.
        beating = Process.objects.filter(pk=PROCESS_ID, seen_at__gt=recently).exists()
    except Error:
        return "database"
    if settings.REDIS_URL and not _redis_answers():
        return "layer"
    return None if beating and background_tasks.all_running() else "worker"


def _redis_answers() -> bool:
    patience = {"socket_timeout": _REDIS_SECONDS, "socket_connect_timeout": _REDIS_SECONDS}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
