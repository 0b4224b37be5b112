"""Reads model instances with plain SQL, for the queries that every save runs.

The ORM takes several times longer to build such a query than the database takes to run it. Only
authentication, the save and a contest's poll use this.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Field, JSONField, Model


def select_one(models: Sequence[type[Model]], source: str, params: list[Any]) -> list[Any] | None:
    """An instance of each model from the first row. `source` is the SQL that follows FROM."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(columns_of, models))} FROM {source}", params)
        row = cursor.fetchone()
    if row is None:
        return None
    values = iter(row)
    instances = []
    for model in models:
        fields = _fields(model)
        own = [_to_python(field, next(values)) for field in fields]
        instances.append(model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], own))
    return instances


@cache
def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    fields = model._meta.get_fields()
    return [field for field in fields if isinstance(field, Field) and not field.many_to_many]


@cache
def columns_of(model: type[Model]) -> str:
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for field in _fields(model))


def _to_python(field: "Field[Any, Any]", value: object) -> object:
    """Drivers give JSON as text, and SQLite's gives times with no zone."""
    if isinstance(value, str) and isinstance(field, JSONField):
        return json.loads(value)
    if isinstance(value, datetime) and value.tzinfo is None:
        return value.replace(tzinfo=UTC)
    return value
