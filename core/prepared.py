"""Queries that are built and planned once, for the hottest requests: that costs more than a run.

Use one only where `benchmarks.tricks` shows that it saves a tenth of a hot request's CPU.
This leans on Django's private API: see "Private names of libraries" in CONTRIBUTING.md.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.utils import CursorWrapper

Row = TypeVar("Row")


@contextmanager
def planned_cursor() -> Iterator[CursorWrapper]:
    """A cursor whose statements PostgreSQL keeps, as SQLite does with all.

    Django's `server_side_binding` would do this for every query, and cap each at 65,535 values.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        # A kept statement would show in Django's query log as None.
        if connection.vendor == "postgresql" and not connection.queries_logged:
            cursor.cursor.close()
            # Django has imported psycopg by now. A site on SQLite may not have it.
            psycopg = sys.modules["psycopg"]
            cursor.cursor = psycopg.Cursor(connection.connection)
        yield cursor


class Slot(models.Expression):
    """Stands for a value that each call supplies by this name. A 64-bit integer by default."""

    def __init__(self, name: str, kind: Any = models.BigIntegerField) -> None:
        super().__init__(output_field=kind())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    def __init__(self, build: Callable[[], models.QuerySet[Any, Row]]) -> None:
        self.build = build

    def rows(self, **values: object) -> list[Row]:
        # Kept on the connection, which belongs to one thread and one kind of database.
        connection = connections[DEFAULT_DB_ALIAS]
        built = vars(connection).setdefault("prepared_queries", {})
        if self not in built:
            built[self] = self._compile()
        queryset, compiler, sql, params = built[self]
        filled = [
            one.output_field.get_db_prep_value(values[one.name], connection)
            if isinstance(one, Slot)
            else one
            for one in params
        ]
        with planned_cursor() as cursor:
            cursor.execute(sql, filled)
            found = cursor.fetchall()
        compiler.execute_sql = lambda *_args, **_kwargs: [found]
        return list(queryset._iterable_class(queryset))

    def first(self, **values: object) -> Row | None:
        return next(iter(self.rows(**values)), None)

    def _compile(self) -> tuple[Any, ...]:
        queryset: Any = self.build()
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        queryset.query.get_compiler = lambda *_args, **_kwargs: compiler
        sql, params = compiler.as_sql()
        # Django would work these out again for each run, which costs more than the query.
        columns = [column[0] for column in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        composite = compiler.has_composite_fields(columns)
        compiler.get_converters = lambda _columns: converters
        compiler.has_composite_fields = lambda _columns: composite
        return queryset, compiler, sql, params
