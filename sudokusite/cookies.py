"""Cookies ignore ports, so each site on a host needs names of its own for them."""

import hashlib

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import connection
from django.http import HttpRequest, HttpResponse

from accounts.sessions import live_key_among
from sudokusite.health import answer_to_outage
from sudokusite.models import Installation, database_tag

SESSION_COOKIE = "sessionid"
# More than a browser keeps for one host.
MAX_COOKIES = 200


def name_cookies() -> None:
    """The database counts too, so that a copy of a site can run beside the original."""
    is_migrated = Installation._meta.db_table in connection.introspection.table_names()
    site = Installation.objects.first() if is_migrated else None
    suffix = hashlib.sha256(f"{site} {database_tag()}".encode()).hexdigest()[:8]
    settings.SESSION_COOKIE_NAME = f"{SESSION_COOKIE}_{suffix}"
    settings.SUDOKU_PLAYER_COOKIE = f"sudoku_player_{suffix}"


class SessionMiddleware(sessions.SessionMiddleware):
    """Takes over a session that an earlier release, or this site before a move, named otherwise.

    The other cookie is never deleted, since another site on the host may be using it.
    """

    def process_request(self, request: HttpRequest) -> None:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES:
            keys = [key for name, key in request.COOKIES.items() if name.startswith(SESSION_COOKIE)]
            if key := live_key_among(keys[:MAX_COOKIES]):
                request.COOKIES[settings.SESSION_COOKIE_NAME] = key
                vars(request)["_session_renamed"] = True
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A reply that did not look at the session is the same for everyone, and may be cached.
        if "_session_renamed" in vars(request) and request.session.accessed:
            request.session.modified = True
        _spare_a_newer_log_in(request, response)
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            # Django takes any failure to update a session for a log-out in another tab: 400.
            if answer := answer_to_outage(request, error):
                return answer
            raise


def _spare_a_newer_log_in(request: HttpRequest, response: HttpResponse) -> None:
    """A reply can arrive after a log-in, whose cookies it must neither delete nor put back."""
    if request.session.is_empty() and not request.session.modified:
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)  # Or Django deletes it.
    csrf = response.cookies.get(settings.CSRF_COOKIE_NAME)
    if csrf and csrf.value == request.COOKIES.get(csrf.key):
        del response.cookies[csrf.key]
