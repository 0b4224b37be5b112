"""Keeps a banned player to their own data and a pupil to their class, and asks for new names.

Pages are held here. The API is held in `accounts.authentication`, where it learns who is calling.
Both read the player that came with the account, so neither costs a query.
"""

import re
from collections.abc import Callable
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.errors import respond
from core.refusals import Forbidden

# The names of the pages that stay open. Deleting an account takes its password, so resets do too.
OPEN_PAGES = {
    "account_logout",
    "account_reset_link",
    "account_reset_password",
    "delete_player",
    "set_language",
}
# The host's own pages say what the rules are, and whom to ask.
OPEN_PATHS = {"/about/", "/privacy/", "/terms/"}
# A pupil has only what is listed, so a new page cannot show their name or take their words.
PUPILS_PAGES = re.compile(
    r"/(|(about|daily|device|how-to-play|language|me|privacy|settings|terms|accounts/logout)/"
    r"|(c|learn|offline|play|pupil|replay|result|review|start|variants)/.*"
    r"|g/[^/]+/|clubs/[^/]+/)"
)
PUPILS_WRITES = re.compile(
    r"/api/v1/(attempts/(?!.*/challenge/).*|drill.*|contests/[^/]+/(join|leave)/"
    r"|(auth/logout|me/preferences|offline-games|stock)/)"
)


class NotForPupils(Forbidden):
    code = "not_for_pupils"
    detail = _("A pupil cannot do this. Ask your teacher.")


class Banned(Forbidden):
    code = "banned"
    detail = _("This account is banned. You can still download or delete your data, and log out.")


class RestrictionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if vars(request).get("_is_pupils_page"):
            # Or Back would show it to the next pupil on the tablet.
            add_never_cache_headers(response)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        path, match = request.path_info, request.resolver_match
        # An address without a last slash is a file: a download, a picture or the manifest.
        if path.startswith("/api/v1/") or not path.endswith("/"):
            return None
        page = match.view_name if match else ""
        if not isinstance(request.user, User):
            return None
        player = request.user.player
        # A shell is nobody's, and the service worker stalls on one that may not be stored.
        vars(request)["_is_pupils_page"] = player.is_pupil and not path.startswith("/offline/")
        if player.is_pupil and not PUPILS_PAGES.fullmatch(path):
            if request.method in {"GET", "HEAD"}:
                return HttpResponseRedirect("/")
            return respond(request, NotForPupils())
        if page in OPEN_PAGES or path in OPEN_PATHS:
            return None
        if player.banned:
            return _ban_notice(request)
        if player.must_rename and page != "account_rename" and not player.is_pupil:
            return _lead_to_renaming(request, page)
        return None


def _ban_notice(request: HttpRequest) -> HttpResponse:
    notice = render(request, "accounts/banned.html", status=Banned.status)
    add_never_cache_headers(notice)
    return notice


def _lead_to_renaming(request: HttpRequest, page: str) -> HttpResponse | None:
    renaming = reverse("account_rename")
    if request.method in {"GET", "HEAD"}:
        return HttpResponseRedirect(f"{renaming}?{urlencode({'next': request.get_full_path()})}")
    # A form goes through, so that nothing typed is lost. But no clock starts behind the question.
    return HttpResponseRedirect(renaming) if page == "start" else None
