"""What every API view shares: reading a body, and errors in the one shape."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils.translation import gettext_lazy as _
from rest_framework import exceptions, serializers
from rest_framework.request import Request

from core.errors import respond
from core.refusals import Forbidden, NotAuthenticated, NotFound, Refusal


class InvalidFields(Refusal):
    def __init__(self, errors: object) -> None:
        self.fields: dict[str, list[str]] = {}
        for path, message in _flatten(errors, ""):
            self.fields.setdefault(path, []).append(message)
        super().__init__(" ".join(f"{path}: {found[0]}" for path, found in self.fields.items()))

    def extra(self) -> dict[str, Any]:
        return {"fields": self.fields}


class WholeNumber(serializers.IntegerField):
    """Takes a JSON number only, where DRF would also take "5"."""

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str | bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Text(serializers.CharField):
    """Takes a JSON string only, where DRF would also take a number."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Flag(serializers.BooleanField):
    """Takes true or false only, where DRF would also take "yes" or 1."""

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError(_("Must be true or false."))
        return data


def read_body(shape: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    return dict(shape().run_validation(request.data))


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refusal = _as_refusal(error)
    return respond(context["request"], refusal) if refusal else None


def _as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case exceptions.ValidationError():
            return InvalidFields(error.detail)
        case exceptions.NotAuthenticated():
            return NotAuthenticated()
        case exceptions.AuthenticationFailed():
            return NotAuthenticated(str(error.detail))
        case Http404():
            return NotFound()
        case PermissionDenied():
            return Forbidden()
        case exceptions.APIException():
            refusal = Refusal(str(error.detail))
            refusal.status, refusal.code = error.status_code, error.default_code
            return refusal
    return None


def _flatten(errors: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(errors, dict):
        for name, inner in errors.items():
            whole = name == "non_field_errors"
            yield from _flatten(inner, path if whole else f"{path}.{name}".lstrip("."))
    elif isinstance(errors, list):
        for inner in errors:
            yield from _flatten(inner, path)
    else:
        # A key that the sender chose may hold half of a surrogate pair, which JSON cannot carry.
        yield path.encode(errors="replace").decode() or "body", str(errors)
