"""A view of the database at one moment, which players do not wait for."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

ALIAS = "snapshot"


@contextmanager
def snapshot() -> Iterator[BaseDatabaseWrapper]:
    database = connection.copy(ALIAS)
    connections[ALIAS] = database
    freeze = _repeatable_read if database.vendor == "postgresql" else _private_copy
    try:
        with freeze(database):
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
def _private_copy(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Under the rollback journal a reader holds up writers, so read only for a copy of pages."""
    # Not in the system's temporary folder, which may be memory.
    with tempfile.TemporaryDirectory(prefix="snapshot-", dir=settings.DATA_DIR) as folder:
        path = Path(folder) / "db.sqlite3"
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous=OFF")
            # In one step: a copy in several starts again after every write.
            connection.connection.backup(copy)
        database.settings_dict["NAME"] = path
        with closing(database):
            yield
