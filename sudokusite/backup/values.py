"""Column values as JSON, in a form that loses nothing and suits either database."""

import base64
from collections.abc import Callable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

# JSON columns travel as text, which keeps JSON's null apart from SQL's.
UNCHANGED = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)


def selection(field: "models.Field[Any, Any]") -> Cast | str:
    if isinstance(field, models.JSONField):
        return Cast(field.attname, models.TextField())
    return field.attname


def to_json(value: object) -> str:
    """Django's own encoder would cut microseconds to milliseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode("ascii")
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup has no form for {type(value).__name__}.")


def converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """From a value in the file to one for the database, unless they are the same."""
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if isinstance(field, UNCHANGED):
        return None
    database = connections[DEFAULT_DB_ALIAS]
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
