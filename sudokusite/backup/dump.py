"""Writes every table to a backup, from a snapshot that players do not wait for."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.utils import timezone
from tqdm import tqdm

from accounts.sessions import HASH_PREFIX, hash_key
from sudokusite.backup import archive
from sudokusite.backup.archive import BackupError, selection
from sudokusite.backup.identity import Identity
from sudokusite.backup.schema import Schema, last_id
from sudokusite.backup.sessions import KEY_COLUMN, SESSIONS, SIGNED_COLUMN, Sessions

ALIAS = "snapshot"

ROWS_AT_A_TIME = 500


@contextmanager
def snapshot(scratch: Path | None = None) -> Iterator[BaseDatabaseWrapper]:
    """SQLite's is a copy, in `scratch` or else in the data folder."""
    database = connection.copy(ALIAS)
    connections[ALIAS] = database
    is_postgresql = database.vendor == "postgresql"
    try:
        with _repeatable_read(database) if is_postgresql else _private_copy(database, scratch):
            yield database
    finally:
        database.close()
        del connections[ALIAS]


@contextmanager
def _repeatable_read(database: BaseDatabaseWrapper) -> Iterator[None]:
    # Inside a transaction a cursor is safe behind any pooler, and it keeps tables out of memory.
    database.ensure_connection()
    database.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
    with transaction.atomic(ALIAS):
        with database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@contextmanager
def _private_copy(database: BaseDatabaseWrapper, scratch: Path | None) -> Iterator[None]:
    """Under the rollback journal a reader holds up writers, so read only for a copy of pages."""
    # Not in the system's temporary folder, which may be memory.
    with tempfile.TemporaryDirectory(
        prefix="snapshot-", dir=scratch or settings.DATA_DIR
    ) as folder:
        path = Path(folder) / "db.sqlite3"
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous=OFF")
            # In one step: a copy in several starts again after every write.
            connection.connection.backup(copy)
        database.settings_dict["NAME"] = path
        with closing(database):
            yield


class Written(NamedTuple):
    rows: int
    foreign_sessions: int  # log-ins made under another secret key


def back_up(path: Path) -> Written:
    with snapshot() as database:
        return write_snapshot(database, path)


def write_snapshot(
    database: BaseDatabaseWrapper, path: Path, guard: Callable[[], None] = lambda: None
) -> Written:
    schema = Schema.of(database)
    if not schema.migrations:
        raise BackupError("The database holds no site. Check SUDOKU_DATA_DIR and DATABASE_URL.")
    identity = Identity(schema, database.alias)
    identity.require_replaceable(path)
    dump = _Dump(database, schema)
    counts = {
        name: model._base_manager.using(database.alias).count()
        for name, model in dump.models.items()
    }
    header = {
        "site": identity.site,
        "created_at": timezone.now(),
        "migrations": sorted(schema.migrations),
        "rows": counts,
    }
    total = sum(counts.values())
    with progress(dump.entries(), "Backing up", total + len(counts)) as entries:
        archive.write(path, header, entries, guard)
    return Written(total, dump.foreign_sessions)


def progress(entries: Iterator[Any], doing: str, total: int) -> "tqdm[Any]":
    return tqdm(entries, doing, total, unit="row", unit_scale=True, disable=None, delay=0.3)


class _Dump:
    def __init__(self, database: BaseDatabaseWrapper, schema: Schema) -> None:
        self._database = database
        self._sessions = Sessions(schema.apps, database.alias)
        # Sessions come last, as signing one anew takes its user's password.
        order = sorted(schema.kept, key=lambda name: (name == SESSIONS, name))
        self.models = {name: schema.kept[name] for name in order}
        self.foreign_sessions = 0

    def entries(self) -> Iterator[object]:
        for name, model in self.models.items():
            columns = [field.attname for field in model._meta.local_concrete_fields]
            yield {"table": name, "columns": columns, "last_id": last_id(self._database, model)}
            rows = self._rows(model)
            yield from self._opened(rows, columns) if name == SESSIONS else rows

    def _rows(self, model: type[Model]) -> Iterator[tuple[Any, ...]]:
        rows = model._base_manager.using(self._database.alias).order_by(model._meta.pk.attname)
        selected = map(selection, model._meta.local_concrete_fields)
        return rows.values_list(*selected).iterator(ROWS_AT_A_TIME)

    def _opened(self, rows: Iterator[tuple[Any, ...]], columns: list[str]) -> Iterator[list[Any]]:
        key, signed = columns.index(KEY_COLUMN), columns.index(SIGNED_COLUMN)
        for row in map(list, rows):
            # The database of an earlier release holds the cookies themselves.
            if not row[key].startswith(HASH_PREFIX):
                row[key] = hash_key(row[key])
            contents = self._sessions.contents(row[signed])
            self.foreign_sessions += contents is None
            yield [*row, contents]
