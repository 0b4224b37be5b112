"""The optional log of requests, and what keeps secrets out of every log."""

import logging
import re
import time
from collections.abc import Callable
from http import HTTPMethod
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from core.pace import seconds_queued

# Django names the path of a request that fails.
_RESET_LINK = re.compile(r"(/accounts/password/reset/)[^\s'\"]+")

logger = logging.getLogger("sudokusite.requests")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _RESET_LINK.sub(r"\1[hidden]", super().format(record))


class Served(NamedTuple):
    """It holds nothing that the client chose: a path can be a reset link or an invitation."""

    method: str
    route: str
    seconds: float


def time_request(
    request: HttpRequest, get_response: Callable[[HttpRequest], HttpResponseBase]
) -> tuple[HttpResponseBase, Served]:
    began = time.monotonic() - seconds_queued(request)
    response = get_response(request)
    if request.resolver_match:
        route = f"/{request.resolver_match.route}"
    else:
        route = "static" if request.path_info.startswith(settings.STATIC_URL) else "other"
    method = str(request.method) if request.method in HTTPMethod.__members__ else "other"
    return response, Served(method, route, time.monotonic() - began)


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response, (method, route, seconds) = time_request(request, self.get_response)
        logger.info("%s %s %d %.0f ms", method, route, response.status_code, 1000 * seconds)
        return response
