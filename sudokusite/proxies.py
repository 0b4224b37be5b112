"""Fits Django's HTTPS handling to a site behind a proxy."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from core.errors import respond
from core.refusals import Refusal

# For the host, so in English like the log.
PROXIES_NOT_SET = (
    "SUDOKU_PUBLIC_URL is an https address, so a proxy must provide TLS, but SUDOKU_PROXIES is 0. "
    "Set it to the number of proxies in front of the site, usually 1."
)
PROTO_NOT_SENT = "The proxy in front of the site must send the X-Forwarded-Proto header."
PROXY_HEADERS = ("X-Forwarded-Proto", "X-Forwarded-For", "X-Real-IP", "Forwarded", "Via")

logger = logging.getLogger(__name__)


class ProxyNotSetUp(Refusal):
    status = 503
    code = "proxy_not_set_up"


class ProxyMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Says what is missing where the redirect to HTTPS would go round for ever."""
        if not settings.SECURE_SSL_REDIRECT or request.is_secure():
            return None
        if not any(name in request.headers for name in PROXY_HEADERS):
            return None
        if settings.SUDOKU_PROXIES and "X-Forwarded-Proto" in request.headers:
            return None
        missing = PROTO_NOT_SENT if settings.SUDOKU_PROXIES else PROXIES_NOT_SET
        logger.error(missing)
        return respond(request, ProxyNotSetUp(missing))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # The page has said it already, and each of its files would repeat it.
        if request.path.startswith(settings.STATIC_URL):
            del response["Strict-Transport-Security"]
        return response
