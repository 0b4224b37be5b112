"""Lets any page raise a refusal, and refuses a body by its stated length before it is read."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from core.errors import respond
from core.refusals import Refusal

MAX_BODY_BYTES = 1024 * 1024
# The most that `serve` takes in for a view that limits its own body.
MAX_UPLOAD_BYTES = 16 * 1024 * 1024
View = TypeVar("View", bound=Callable[..., Any])


class BodyTooLarge(Refusal):
    status = 413
    code = "body_too_large"
    detail = _("The body is larger than the limit of %(limit)d bytes.")


def limits_own_body(view: View) -> View:
    """Marks a view that takes a larger upload, and checks its length itself."""
    vars(view)["limits_own_body"] = True
    return view


def stated_length(request: HttpRequest | Request) -> int:
    try:
        return max(0, int(request.META.get("CONTENT_LENGTH", "")))
    except ValueError:
        # Django reads nothing of such a body.
        return 0


def is_too_large(request: HttpRequest) -> bool:
    return stated_length(request) > MAX_BODY_BYTES and not takes_uploads(request.path_info)


def takes_uploads(path: str) -> bool:
    match = is_valid_path(path)
    return bool(match and hasattr(match.func, "limits_own_body"))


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
