"""What every page gets: refusals, and the spacing of Chinese sentences."""

import re

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from core.body_size import MAX_BODY_BYTES, BodyTooLarge, is_too_large
from core.errors import respond
from core.refusals import Refusal

# Text that people wrote or that a script reads; else a stop, with the spaces and tags after it.
KEPT_OR_GAP = re.compile(
    r'<(script|textarea|pre|code|bdi)\b.*?</\1>|dir="auto"[^<]*|(?:value|data-[\w-]+)="[^"]*"'
    r"|(?P<gap>[。！？：；，](?:\s|</?(?:a|b|em|small|span|strong)\b(?![^>]*dir=)[^>]*>)+)",
    re.DOTALL,
)
SPACE_OUTSIDE_TAGS = re.compile(r"\s+(?![^<]*>)")


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Runs before the CSRF check, which would store a form's files whatever their size."""
        if is_too_large(request):
            return respond(request, BodyTooLarge(limit=MAX_BODY_BYTES))
        # The admin hands its address to the database unchecked, and PostgreSQL fails on a NUL.
        if request.path_info.startswith("/admin/") and "%00" in request.get_full_path():
            return respond(request, Refusal(_("The address holds a NUL character.")))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return respond(request, error) if isinstance(error, Refusal) else None


class SentenceSpacingMiddleware(MiddlewareMixin):
    """Chinese punctuation carries its own space, so the one that a template puts after it goes."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and not response.streaming and get_language().startswith("zh"):
            response.content = KEPT_OR_GAP.sub(_close_gap, response.content.decode())
        return response


def _close_gap(found: re.Match[str]) -> str:
    return SPACE_OUTSIDE_TAGS.sub("", found[0]) if found["gap"] else found[0]
