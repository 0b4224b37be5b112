"""Runs a request again if PostgreSQL rolled its transaction back to end a deadlock."""

import logging
from collections.abc import Callable
from copy import copy

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from core.errors import respond
from core.middleware import MAX_BODY_BYTES
from core.refusals import TooManyRequests

DEADLOCK_CODE = "40P01"
RETRIES = 3

logger = logging.getLogger(__name__)


class Deadlocked(TooManyRequests):
    detail = _("Someone else was changing the same thing. Try again.")


def is_deadlock(error: BaseException | None) -> bool:
    """Whether it is one, or was raised in place of one."""
    while error and getattr(error, "sqlstate", None) != DEADLOCK_CODE:
        error = error.__cause__ or error.__context__
    return error is not None


class _RolledBack(HttpResponse):
    """Never sent. With this status, Django saves nothing that the request did to its session."""

    status_code = 500


class RetryMiddleware:
    """Comes before the session, so that each try reads the session and its player afresh."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if connection.vendor != "postgresql":
            return self.get_response(request)
        retries = RETRIES if _keep_body(request) else 0
        untouched = copy(request)
        response = self.get_response(request)
        while isinstance(response, _RolledBack):
            if not retries:
                return respond(request, Deadlocked(1))
            retries -= 1
            response = self.get_response(copy(untouched))
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_deadlock(error):
            return None
        logger.warning("A deadlock rolled a request back. %s", " ".join(str(error).split()))
        return _RolledBack()


def _keep_body(request: HttpRequest) -> bool:
    """Reads it, so that each try can. False for an upload, which is too large to keep."""
    length = str(request.META.get("CONTENT_LENGTH") or 0)
    is_small = length.isdecimal() and len(length) < 10 and int(length) <= MAX_BODY_BYTES
    return is_small and request.body is not None
