"""Prometheus metrics, for whoever has GOMOKU_METRICS_TOKEN. Nothing in them names a person."""

from collections.abc import Iterator

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.learning import engine_jobs
from games.models import Game
from games.runtime import overload
from games.runtime.engine_pool import pool
from games.runtime.sockets.base import open_sockets
from gomoku_site.middleware import Handler

requests = Histogram("gomoku_request_seconds", "Time until a response begins", ["status"])
Gauge("gomoku_sockets", "Open WebSockets").set_function(lambda: len(open_sockets))
Gauge("gomoku_overloaded", "1 while new work is refused").set_function(overload.is_overloaded)
Gauge("gomoku_engine_busy", "Searches for live games").set_function(lambda: pool.busy)


class _SiteWide(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()
        try:
            live = Game.objects.filter(ended_at=None).count()
            turns = Game.objects.filter(computer_due_at__lte=now).count()
            engine_work = engine_jobs.count_waiting()
        except Error:
            # The process's own figures matter most at such a time.
            return
        yield GaugeMetricFamily("gomoku_site_games", "Games in progress", live)
        yield GaugeMetricFamily("gomoku_site_turns_waiting", "Unclaimed computer turns", turns)
        yield GaugeMetricFamily("gomoku_site_studies_waiting", "Unclaimed engine jobs", engine_work)


def middleware(get_response: Handler) -> Handler:
    """Ahead of the checks of host and scheme, because a scraper calls each server directly."""
    if not settings.METRICS_TOKEN:
        raise MiddlewareNotUsed
    return lambda request: (_report if request.path == "/metrics" else get_response)(request)


def _report(request: HttpRequest) -> HttpResponse:
    presented = request.headers.get("Authorization", "")
    if not constant_time_compare(presented, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = generate_latest(REGISTRY) + generate_latest(_SiteWide())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
