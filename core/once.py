"""Makes every form do its thing once, through a double tap, a reload or a lost reply.

Django masks the CSRF token afresh for each page, so the token names the page that a form came
from. If a page sends the same form twice running, the second request does nothing, and is sent
where the first one led. A reply that is no redirect is taken to have changed nothing, as when a
form comes back with its errors, unless its view passes it through `done_once`.

An outcome can hold secrets: a new session's key, a private link, a message. It is stored encrypted
with the page's token, which is stored nowhere, so only that page can read it.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from datetime import timedelta
from typing import Any, TypedDict

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.exceptions import SuspiciousOperation
from django.db import DatabaseError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.multipartparser import MultiPartParserError
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from core.errors import in_visitors_language, respond
from core.gate import Busy, take_turn
from core.limits import charge_storage
from core.middleware import MAX_BODY_BYTES, View
from core.models import SentForm
from core.refusals import Refusal, TooManyRequests

REMEMBERED_FOR = timedelta(days=1)
# When its address has spent the storage budget. To refuse it would stop log-ins and log-outs.
BRIEFLY_REMEMBERED_FOR = timedelta(minutes=1)
# A request that has no outcome after this long died with its worker.
ABANDONED_AFTER = timedelta(minutes=1)
WAIT_SECONDS = 10
POLL_SECONDS = 0.05
CLEARED_AT_A_TIME = 500
# The longest that the site makes is a sheet's, of under 3,000 characters.
MAX_URL_LENGTH = 4000
# What a record takes besides its outcome, with its indexes.
RECORD_BYTES = 350
FORM_TYPES = {"application/x-www-form-urlencoded", "multipart/form-data"}
# `forms.js` sets this field anew when Back brings a page up again, as its forms are then new.
SHOWING_FIELD = "showing"
ALREADY_DONE = _("You sent that twice, and we did it only once.")


class StoredReply(TypedDict):
    url: str
    cookies: list[str]
    notice: str


class StillRunning(Refusal):
    status = 409
    code = "still_running"
    detail = _("You have sent this already, and it is still being done. Reload in a moment.")


def done_once(response: HttpResponse, *, url: str, notice: str) -> HttpResponse:
    """Marks a page that did something. A repeat goes to `url`, and reads `notice` there."""
    vars(response)["on_repeat"] = StoredReply(url=url, cookies=[], notice=notice)
    return response


def repeatable(*, unless_field: str = "") -> Callable[[View], View]:
    """Marks a view that gives the same result a second time by itself, which saves two writes."""

    def mark(view: View) -> View:
        vars(view)["repeatable_unless"] = unless_field
        return view

    return mark


def clear_old_forms() -> int:
    """Deletes some forms that are too old to be repeated, and returns how many."""
    old = SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED_FOR)
    return SentForm.objects.filter(pk__in=old.values("pk")[:CLEARED_AT_A_TIME]).delete()[0]


class OnceMiddleware:
    """Comes before the session and the CSRF check, which the first request may have renewed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        sent = _read_form(request) if request.method == "POST" else None
        if sent is None:
            return self.get_response(request)
        form, token = sent
        began = time.monotonic()
        while not _claim(form):
            first = SentForm.objects.filter(page=form.page, content=form.content).first()
            with in_visitors_language(request):
                if first and first.outcome:
                    outcome = json.loads(_cipher(token).decrypt(first.outcome))
                    return _repeat(request, outcome, first.browser == form.browser)
                waited = time.monotonic() - began
                # Less and less often, since each look opens a database connection.
                if waited > WAIT_SECONDS or not _wait_at_gate(POLL_SECONDS + waited / 4):
                    return respond(request, StillRunning())
        response = self.get_response(request)
        # The person must get this reply even if the database has just gone away.
        with suppress(DatabaseError):
            _remember(request, form, token, response)
        return response


def _wait_at_gate(seconds: float) -> bool:
    """There, repeats of a slow form hold none of the server's threads. False if it is full."""
    try:
        take_turn(essential=True, delay=seconds)
    except Busy:
        return False
    return True


def _read_form(request: HttpRequest) -> tuple[SentForm, str] | None:
    """The form and its token. None if it came from no page, or is left to its view."""
    length = request.META.get("CONTENT_LENGTH", "")
    is_small = length.isdecimal() and len(length) < 10 and int(length) <= MAX_BODY_BYTES
    if request.content_type not in FORM_TYPES or not is_small:
        return None
    match = is_valid_path(request.path_info)
    if not match or request.path_info.startswith("/api/"):
        return None
    try:
        # A copy is parsed, so that a fault in the bytes is still reported in the usual place.
        reader = copy(request) if request.body else request
        fields, files = reader.POST, reader.FILES
    except (SuspiciousOperation, MultiPartParserError):
        return None
    token = fields.get("csrfmiddlewaretoken", "")
    exception = getattr(match.func, "repeatable_unless", None)
    # A program that sends its cookie's value, which is shorter, names no page.
    if len(token) != CSRF_TOKEN_LENGTH or (exception is not None and exception not in fields):
        return None
    uploads = [(file.name, file.size) for name in files for file in files.getlist(name)]
    cookies = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
    form = SentForm(
        page=_hash(token, fields.get(SHOWING_FIELD)),
        # The token is stored nowhere, so a password cannot be guessed from this hash.
        content=_hash(request.get_full_path(), sorted(fields.lists()), uploads),
        browser=_hash(token, [request.COOKIES.get(name) for name in cookies]),
    )
    return form, token


def _hash(*parts: object) -> str:
    return salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()


def _claim(form: SentForm) -> bool:
    """Whether this request is the one to do the work. Of parallel requests, only one is."""
    now = form.sent_at = timezone.now()
    claimed: dict[str, Any] = {"content": form.content, "browser": form.browser, "sent_at": now}
    _row, is_first = SentForm.objects.get_or_create(page=form.page, defaults=claimed)
    replaceable = (
        ~Q(content=form.content)
        | Q(sent_at__lt=now - REMEMBERED_FOR)
        | Q(sent_at__lt=now - ABANDONED_AFTER, outcome__isnull=True)
    )
    return is_first or bool(
        SentForm.objects.filter(replaceable, page=form.page).update(outcome=None, **claimed)
    )


def _remember(request: HttpRequest, form: SentForm, token: str, response: HttpResponse) -> None:
    own = SentForm.objects.filter(page=form.page, sent_at=form.sent_at)
    outcome = getattr(response, "on_repeat", None)
    if isinstance(response, HttpResponseRedirect):
        url = response.url if len(response.url) <= MAX_URL_LENGTH else "/"
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        outcome = StoredReply(url=url, cookies=cookies, notice="")
    if not outcome:
        own.delete()
        return
    stored = _cipher(token).encrypt(json.dumps(outcome).encode()).decode()
    try:
        charge_storage(request, RECORD_BYTES + len(stored))
    except TooManyRequests:
        # Backdated, so that it soon counts as old.
        own.update(outcome=stored, sent_at=timezone.now() - REMEMBERED_FOR + BRIEFLY_REMEMBERED_FOR)
        clear_old_forms()
    else:
        own.update(outcome=stored)


def _cipher(token: str) -> Fernet:
    return Fernet(urlsafe_b64encode(bytes.fromhex(_hash("key", token))))


def _repeat(request: HttpRequest, outcome: StoredReply, has_same_cookies: bool) -> HttpResponse:
    response = HttpResponseRedirect(outcome["url"], headers={"Cache-Control": "no-store"})
    if has_same_cookies and outcome["cookies"]:
        # The first reply may never have arrived. It holds the new session, and what to tell.
        for cookie in outcome["cookies"]:
            response.cookies.load(cookie)
    else:
        notices = CookieStorage(request)
        notices.add(messages.INFO, outcome["notice"] or str(ALREADY_DONE))
        notices.update(response)
    return response
