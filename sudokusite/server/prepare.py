"""Bring the database and the static files up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.storage import storages
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from sudokusite.storage import SiteStorage

# Any number will do, as long as every server uses the same.
MIGRATION_LOCK_ID = 0x5D0C0


def migrate() -> None:
    try:
        with _migration_lock():
            call_command("migrate", interactive=False, verbosity=0)
            call_command("regrade", outdated=True)
    except DatabaseError as error:
        raise CommandError(
            f"Could not prepare the database {connection.settings_dict['NAME']}: {error}\n"
            "DATABASE_URL chooses the database; without it, it is a file in SUDOKU_DATA_DIR."
        ) from error


def collect_static_files() -> None:
    with _file_lock("static.lock"):
        storage = storages["staticfiles"]
        if isinstance(storage, SiteStorage) and not storage.is_current:
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor != "postgresql":
        with _file_lock("migrate.lock"):
            yield
        return
    # Servers on other machines share no file, only the database.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_ID])
    try:
        yield
    finally:
        connection.close()  # The lock ends with the session, even one that is in error.


def _file_lock(name: str) -> FileLock:
    return FileLock(Path(settings.DATA_DIR) / name)
