"""Lets any page raise a refusal, and refuses what no page should have to read."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from core.body_size import MAX_BODY_BYTES, BodyTooLarge, is_too_large
from core.errors import respond
from core.refusals import Refusal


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
