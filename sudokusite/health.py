"""`/healthz`, and the answer that everything else gives while the database is away or full."""

import logging
import sys

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from core import errors
from core.refusals import Refusal
from sudokusite import outages
from sudokusite.backup.schema import newer_release

RETRY_SECONDS = 5

logger = logging.getLogger(__name__)


class Unavailable(Refusal):
    status = 503
    code = "unavailable"
    detail = _("The site cannot reach its database. Your saved games are safe. Try again shortly.")

    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(RETRY_SECONDS)}


class HealthMiddleware(MiddlewareMixin):
    """Comes first: a load balancer asks by IP address over plain HTTP, which the rest refuse."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return healthz() if request.path_info in {"/healthz", "/healthz/"} else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer_to_outage(request, error)


def healthz() -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    if problem := outages.database_problem() or _outdated():
        logger.error("The health check failed. %s", problem)
        headers |= Unavailable().headers()
        return HttpResponse("database unavailable\n", status=503, headers=headers)
    return HttpResponse("ok\n", headers=headers)


def _outdated() -> str:
    """Another server may have upgraded the database since this one started."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return newer_release(cursor.fetchall())


def server_error(request: HttpRequest) -> HttpResponse:
    """An outage that strikes outside a view, as when a session is made, arrives here."""
    return answer_to_outage(request, sys.exception()) or errors.server_error(request)


def answer_to_outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    outage = outages.outage_behind(error)
    if outage is None:
        return None
    logger.error("%s", outages.describe(outage))
    return errors.respond(request, Unavailable())
