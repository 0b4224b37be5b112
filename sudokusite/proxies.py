"""Fits Django to a site behind a proxy, and names the setting when the two disagree."""

import logging
from functools import cache
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.permissions import SAFE_METHODS

from core.errors import respond
from core.refusals import Refusal

# For the host, so in English like the log.
PROXIES_NOT_SET = (
    "SUDOKU_PUBLIC_URL is an https address, so a proxy must provide TLS, but SUDOKU_PROXIES is 0. "
    "Set it to the number of proxies in front of the site, usually 1."
)
PROTO_NOT_SENT = "The proxy in front of the site must send the X-Forwarded-Proto header."
HEADERS_IGNORED = (
    "Requests come with a proxy's headers, which are ignored because SUDOKU_PROXIES is 0. If the "
    "site is behind a proxy, all players share its address and its limits, and HTTPS goes "
    "unnoticed: set SUDOKU_PROXIES to the number of proxies, usually 1, and SUDOKU_PUBLIC_URL."
)
WRONG_HOST = (
    "A request's Host header is not that of SUDOKU_PUBLIC_URL. Correct that setting, or have the "
    "proxy pass on Host."
)
NO_ORIGIN = (
    "A request was refused: its Origin is null or missing, so it may come from another site. A "
    "proxy that sends `Referrer-Policy: no-referrer` causes this. Have it send `same-origin`."
)
WRONG_ORIGIN = (
    "A request was refused: its Origin is %.200r, but the site sees itself at %r. If that Origin "
    "is the site's, set SUDOKU_PUBLIC_URL to it and SUDOKU_PROXIES to the number of proxies."
)
PROXY_HEADERS = ("X-Forwarded-Proto", "X-Forwarded-For", "X-Real-IP", "Forwarded", "Via")

logger = logging.getLogger(__name__)


class ProxyNotSetUp(Refusal):
    status = 503
    code = "proxy_not_set_up"


class ProxyMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # The browser's word, which no page can forge, holds whatever a proxy did to the address.
        is_own = request.META.get("HTTP_SEC_FETCH_SITE") == "same-origin"
        if is_own and request.method not in SAFE_METHODS and (origin := _own_origin(request)):
            request.META["HTTP_ORIGIN"] = origin
        if not any(name in request.headers for name in PROXY_HEADERS):
            return None
        if not settings.SECURE_SSL_REDIRECT:
            if not settings.SUDOKU_PROXIES:
                _warn_once(HEADERS_IGNORED)
            return None
        if request.is_secure() or (
            settings.SUDOKU_PROXIES and "X-Forwarded-Proto" in request.headers
        ):
            return None
        # The redirect to HTTPS would go round for ever.
        missing = PROTO_NOT_SENT if settings.SUDOKU_PROXIES else PROXIES_NOT_SET
        logger.error(missing)
        return respond(request, ProxyNotSetUp(missing))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # The page has said it already, and each of its files would repeat it.
        if request.path.startswith(settings.STATIC_URL):
            del response["Strict-Transport-Security"]
        if response.status_code == HTTPStatus.BAD_REQUEST:
            if settings.SUDOKU_PUBLIC_URL and not _own_origin(request):
                _warn_once(WRONG_HOST)
        elif response.status_code == HTTPStatus.FORBIDDEN and request.method not in SAFE_METHODS:
            _log_origin_mismatch(request)
        return response


def _own_origin(request: HttpRequest) -> str | None:
    try:
        return f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return None


def _log_origin_mismatch(request: HttpRequest) -> None:
    """The CSRF check tells the visitor only that the page has expired."""
    if request.headers.get("Authorization", "").lower().startswith("bearer"):
        return  # That check is not made on a token.
    origin, own = request.META.get("HTTP_ORIGIN"), _own_origin(request)
    needs_referer = origin is None and request.is_secure()
    if origin == "null" or (needs_referer and "Referer" not in request.headers):
        logger.warning(NO_ORIGIN)
    elif origin not in {None, own, settings.SUDOKU_PUBLIC_URL}:
        logger.warning(WRONG_ORIGIN, origin, own)


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)
