"""`/metrics`, for Prometheus. It is imported only where `SUDOKU_METRICS_TOKEN` is set."""

import logging
import os
from collections.abc import Callable, Iterator
from datetime import timedelta

from django.conf import settings
from django.db import Error
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from core.pace import save_every_ms
from solves.models import Attempt
from sudokusite.backup.schedule import backup_status
from sudokusite.logs import time_request

# Twice the slowest pace of saves.
PLAYING_WITHIN = timedelta(minutes=2)
# An index on the time of a move would slow every save, so only so many games are looked through.
NEWEST_ATTEMPTS = 50_000

REQUESTS = Counter("sudoku_requests", "Requests answered.", ["route", "method", "status"])
SECONDS = Histogram(
    "sudoku_request_seconds",
    "From a request's arrival to its reply, with its wait for a thread.",
    ["route"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10),
)

logger = logging.getLogger(__name__)


class MetricsMiddleware:
    """Comes early, since Prometheus asks each server by its address, over plain HTTP."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info in {"/metrics", "/metrics/"}:
            return metrics(request)
        response, served = time_request(request, self.get_response)
        REQUESTS.labels(served.route, served.method, response.status_code).inc()
        SECONDS.labels(served.route).observe(served.seconds)
        return response


def metrics(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4, "Cache-Control": "no-store"}
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(
        token, settings.SUDOKU_METRICS_TOKEN
    ):
        headers["WWW-Authenticate"] = "Bearer"
        return HttpResponse("Send SUDOKU_METRICS_TOKEN as a bearer.\n", status=401, headers=headers)
    registry = CollectorRegistry()
    registry.register(SiteCollector())
    is_shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    registry.register(MultiProcessCollector(None) if is_shared else REGISTRY)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(registry), headers=headers)


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        pace = save_every_ms() / 1000
        yield GaugeMetricFamily("sudoku_save_every_seconds", "This worker's pace of saves.", pace)
        try:
            stored = list(_from_database())
        except Error as error:
            # The counts of errors matter most just now.
            logger.warning("The metrics could not read the database: %s", error)
            stored = []
        yield GaugeMetricFamily("sudoku_database_up", "1 if it could be read.", bool(stored))
        yield from stored


def _from_database() -> Iterator[GaugeMetricFamily]:
    newest = Attempt.objects.aggregate(pk=Max("pk", default=0))["pk"]
    recent = Attempt.objects.filter(
        pk__gt=newest - NEWEST_ATTEMPTS, active_at__gte=timezone.now() - PLAYING_WITHIN
    )
    players = recent.values("player").distinct().count()
    yield GaugeMetricFamily("sudoku_players", "Those who played in the last two minutes.", players)
    made_at, has_failed = backup_status()
    seconds = made_at.timestamp() if made_at else 0
    yield GaugeMetricFamily("sudoku_last_backup_timestamp_seconds", "0 if there is none.", seconds)
    yield GaugeMetricFamily("sudoku_backup_failed", "1 if the last daily backup did.", has_failed)
