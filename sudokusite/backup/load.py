"""Restores a backup in one transaction: into the schema that it had, then up to today's."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction

from sudokusite.backup import archive
from sudokusite.backup.archive import BackupError, converter
from sudokusite.backup.dump import ROWS_AT_A_TIME, progress
from sudokusite.backup.schema import Schema, apply_migrations, change_schema, continue_after
from sudokusite.backup.sessions import SESSIONS, SIGNED_COLUMN, Sessions
from sudokusite.bulk import Table, loading

# Everything else that a player makes hangs from one of these.
PLAYERS = ("accounts.user", "accounts.player")


class Restored(NamedTuple):
    rows: int
    created_at: str


def restore(path: Path) -> Restored:
    header = archive.verify(path)
    schema = Schema((app, name) for app, name in header["migrations"])
    # SQLite changes a schema only with its checks off, and cannot turn them off in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        current = Schema.of(connection)
        _require_no_players(current)
        change_schema(current, schema)
        _empty(schema)
        total = sum(header["rows"].values())
        with progress(archive.read(path), "Restoring", total + len(header["rows"])) as entries:
            _fill(schema, entries, header["rows"])
        connection.check_constraints()
        ContentType.objects.clear_cache()
        apply_migrations()
        # For what follows every migration: new models' permissions, and the servers' shared key.
        call_command("migrate", interactive=False, verbosity=0)
    return Restored(total, header["created_at"])


def _require_no_players(current: Schema) -> None:
    if connection.vendor == "postgresql" and current.tables:
        # So that nobody signs up between this check and the load. SQLite is locked already.
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(current.tables)}")
    models = current.models
    if any(models[name]._base_manager.exists() for name in PLAYERS if name in models):
        raise BackupError(
            "The database already holds players' data. "
            "Point SUDOKU_DATA_DIR or DATABASE_URL at a new one."
        )


def _empty(schema: Schema) -> None:
    """Levels, groups and permissions go too: the backup's rows refer to its own, by their ids."""
    tables = [model._meta.db_table for model in schema.models.values()]
    connection.ops.execute_sql_flush(
        connection.ops.sql_flush(no_style(), tables, reset_sequences=True)
    )


def _fill(schema: Schema, entries: Iterable[Any], counts: dict[str, int]) -> None:
    tables: list[_Filling] = []
    with loading(*schema.kept.values()):
        for entry in entries:
            if isinstance(entry, dict):
                if tables:
                    tables[-1].flush()
                tables.append(_Filling(schema, entry))
            else:
                tables[-1].add(entry)
        tables[-1].flush()
    for table in tables:
        continue_after(table.model, table.last_id)
    archive.require_counts({table.name: table.rows for table in tables}, counts)


class _Filling:
    """One table, as its rows arrive."""

    def __init__(self, schema: Schema, heading: dict[str, Any]) -> None:
        self.name: str = heading["table"]
        self.last_id: int | None = heading["last_id"]
        self.model = schema.models[self.name]
        self.rows = 0
        self._columns: list[str] = heading["columns"]
        self._table = Table(self.model, self._columns)
        self._sessions = Sessions(schema.apps, connection.alias)
        fields = {field.attname: field for field in self.model._meta.local_concrete_fields}
        self._converters = [
            (position, convert)
            for position, column in enumerate(self._columns)
            if (convert := converter(fields[column]))
        ]

    def add(self, row: list[Any]) -> None:
        if self.name == SESSIONS:
            contents, signed = row.pop(), self._columns.index(SIGNED_COLUMN)
            row[signed] = self._sessions.signed_here(row[signed], contents)
        for position, convert in self._converters:
            if row[position] is not None:
                row[position] = convert(row[position])
        self._table.add(tuple(row))
        self.rows += 1
        if self.rows % ROWS_AT_A_TIME == 0:
            self.flush()

    def flush(self) -> None:
        # Django does not translate the errors of PostgreSQL's COPY by itself.
        with connection.wrap_database_errors:
            self._table.flush()
