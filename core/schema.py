"""Adds the one error shape to every call in the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

DATE = OpenApiParameter("date", OpenApiTypes.DATE, description="Today by default.")
PAGE = OpenApiParameter("page", int, description="From 1.")
REFUSALS = {
    "4XX": "A refusal that names its cause.",
    "503": "The database is down. Try again after `Retry-After` seconds.",
}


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
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer(), "response")
            content = {"application/json": {"schema": error.ref}}
            for status, description in REFUSALS.items():
                operation["responses"][status] = {"description": description, "content": content}
        return operation
