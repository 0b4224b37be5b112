"""`/healthz`, and the answer that everything else gives while the database is away."""

import logging
import sys

from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from core import errors
from core.refusals import Refusal

RETRY_SECONDS = 5
OUTAGES = (OperationalError, InterfaceError)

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
        if not isinstance(error, OUTAGES):
            return None
        _log(error)
        return errors.respond(request, Unavailable())


def healthz() -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    try:
        with connection.cursor() as cursor:
            # A real table, because SQLite answers `SELECT 1` without reading its file.
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error as error:
        _log(error)
        headers |= Unavailable().headers()
        return HttpResponse("database unavailable\n", status=503, headers=headers)
    return HttpResponse("ok\n", headers=headers)


def server_error(request: HttpRequest) -> HttpResponse:
    """An outage that strikes outside a view, as when a session is saved, arrives here."""
    if isinstance(sys.exception(), OUTAGES):
        return errors.respond(request, Unavailable())
    return errors.server_error(request)


def _log(error: Exception) -> None:
    logger.error("The database failed: %s", " ".join(str(error).split()))
