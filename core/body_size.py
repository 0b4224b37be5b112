"""Refuses a body by its stated length, before anything reads it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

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
