"""Writes millions of rows without a model instance for each, on either database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model

from core.sql import fields_of

ROWS_AT_A_TIME = 10_000

# Each gives a table's indexes and foreign keys as pairs of statements: to drop one, to restore it.
SQLITE_UPKEEP = """
    SELECT 'DROP INDEX "' || name || '"', sql FROM sqlite_master
    WHERE type = 'index' AND sql IS NOT NULL AND tbl_name = %(table)s
"""
POSTGRESQL_UPKEEP = """
    SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid = %(table)s::regclass AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    UNION ALL
    SELECT alteration || ' DROP CONSTRAINT ' || name,
        alteration || ' ADD CONSTRAINT ' || name || ' ' || pg_get_constraintdef(oid)
    FROM pg_constraint, quote_ident(conname) name,
        concat('ALTER TABLE ', conrelid::regclass) alteration
    WHERE conrelid = %(table)s::regclass AND contype = 'f'
"""


class Table:
    """Takes rows of the named fields. Dates, UTC times and JSON come as text."""

    def __init__(self, model: type[Model], fields: Sequence[str]) -> None:
        columns = fields_of(model)
        others = [field for name, field in columns.items() if name not in {*fields, "id"}]
        names = [str(field.column) for field in (*map(columns.__getitem__, fields), *others)]
        quote = connection.ops.quote_name
        self._target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, names))})"
        self._defaults = tuple(
            field.get_db_prep_save(field.get_default(), connection) for field in others
        )
        self._rows: list[tuple[Any, ...]] = []

    def add(self, row: tuple[Any, ...]) -> None:
        self._rows.append(row + self._defaults)
        if len(self._rows) >= ROWS_AT_A_TIME:
            self.flush()

    def flush(self) -> None:
        rows, self._rows = self._rows, []
        if not rows:
            return
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {self._target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {self._target} VALUES ({places})", rows)


@contextmanager
def loading(*models: type[Model]) -> Iterator[None]:
    """Builds indexes and checks foreign keys once at the end, which is several times faster.

    Use it inside a transaction, whose rollback restores them after an error.
    """
    postgresql = connection.vendor == "postgresql"
    tables = [model._meta.db_table for model in models]
    upkeep = []
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(POSTGRESQL_UPKEEP if postgresql else SQLITE_UPKEEP, {"table": table})
            upkeep += cursor.fetchall()
    _alter([drop for drop, _ in upkeep])
    yield
    _alter([restore for _, restore in upkeep])
    _alter(connection.ops.sequence_reset_sql(no_style(), models))
    if postgresql:
        _alter(["ANALYZE"])


def _alter(statements: list[str]) -> None:
    if connection.vendor == "postgresql":
        # It alters no table that has deferred checks waiting.
        connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
