"""Reads model instances with plain SQL, for the queries that every save runs.

The ORM takes several times longer to build such a query than the database takes to run it. Only
authentication and the save use `select_one`. A contest's poll writes its own query.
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
        fields = fields_of(model)
        own = [_to_python(field, next(values)) for field in fields.values()]
        instances.append(model.from_db(DEFAULT_DB_ALIAS, fields, own))
    return instances


@cache
def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """Those that have a column, by their attribute's name."""
    fields = model._meta.get_fields()
    return {one.attname: one for one in fields if isinstance(one, Field) and not one.many_to_many}


@cache
def columns_of(model: type[Model]) -> str:
    table = model._meta.db_table
    return ", ".join(f'{table}."{field.column}"' for field in fields_of(model).values())


def _to_python(field: "Field[Any, Any]", value: object) -> object:
    """Drivers give JSON as text, and SQLite's gives times with no zone."""
    if isinstance(value, str) and isinstance(field, JSONField):
        return json.loads(value)
    if isinstance(value, datetime) and value.tzinfo is None:
        return value.replace(tzinfo=UTC)
    return value
