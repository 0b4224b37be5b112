"""What the OpenAPI schema says of each call: its summary, its refusals and its examples."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework import serializers

from core.refusals import Invalid, NotAuthenticated, NotFound, Refusal

Method = TypeVar("Method", bound=Callable[..., Any])

DATE = OpenApiParameter("date", OpenApiTypes.DATE, description="Today by default.")
PAGE = OpenApiParameter("page", int, description="From 1. One past the end is `not_found`.")
OF_ANY_CALL = {
    "4XX": "One of the errors that any call can give.",
    "503": "`unavailable`: The database is down. Try again after `Retry-After` seconds.",
}
PLACEHOLDER = re.compile(r"%\((\w+)\)[ds]")


def refuses(*refusals: type[Refusal]) -> Callable[[Method], Method]:
    """Lists a call's own refusals in the schema. `Schema` adds those that follow from its input."""

    def mark(method: Method) -> Method:
        vars(method)["refusals"] = refusals
        return method

    return mark


def example(name: str, *, request: object = None, reply: object = None) -> list[OpenApiExample]:
    """For `extend_schema(examples=...)`."""
    both = [
        OpenApiExample(name, request, request_only=True),
        OpenApiExample(name, reply, response_only=True),
    ]
    return [one for one in both if one.value is not None]


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="The cause, for programs.")
    detail = serializers.CharField(help_text="The cause, for people, in the request's language.")
    attempt = serializers.DictField(required=False, help_text="On a 409, the current attempt.")

    def get_fields(self) -> dict[str, Any]:
        # `fields` cannot be declared above: a serializer uses that name itself.
        messages = serializers.ListField(child=serializers.CharField())
        by_field = serializers.DictField(child=messages, required=False, help_text="By field.")
        return {**super().get_fields(), "fields": by_field}


class Schema(AutoSchema):
    """The first sentence of a method's docstring is its summary, and the rest its description."""

    def get_summary(self) -> str:
        return self._sentences()[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return "".join(self._sentences()[1:])

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer(), "response")
            content = {"application/json": {"schema": error.ref}}
            general = {status: {"description": text} for status, text in OF_ANY_CALL.items()}
            for status, response in (_by_status(self._refusals(operation)) | general).items():
                operation["responses"][status] = response | {"content": content}
        return operation

    def _sentences(self) -> list[str]:
        return re.split(r"(?<=\.)\s+", super().get_description(), maxsplit=1)

    def _refusals(self, operation: dict[str, Any]) -> list[type[Refusal]]:
        query = [one["name"] for one in operation.get("parameters", []) if one["in"] == "query"]
        implied = {
            Invalid: query or "requestBody" in operation,
            NotAuthenticated: "security" in operation,
            NotFound: PAGE.name in query,
        }
        own = getattr(getattr(self.view, self.method.lower()), "refusals", ())
        return [*(refusal for refusal, applies in implied.items() if applies), *own]


def _by_status(refusals: Iterable[type[Refusal]]) -> dict[str, dict[str, Any]]:
    status_of = attrgetter("status")
    responses = {}
    for status, group in groupby(sorted(refusals, key=status_of), status_of):
        listed = list(group)
        responses[str(status)] = {
            "description": "\n".join(map(_line, listed)),
            "x-codes": [code for refusal in listed for code in refusal.codes()],
        }
    return responses


def _line(refusal: type[Refusal]) -> str:
    """In Markdown, where "<token>" would be a tag."""
    codes = ", ".join(f"`{code}`" for code in refusal.codes())
    detail = PLACEHOLDER.sub(r"{\1}", str(refusal.detail)).replace("<", "&lt;")
    return f"- {codes}: {detail}"
