"""Bring the database and the static files up to date, one process at a time."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.storage import storages
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from sudokusite import data_folder, environment, outages
from sudokusite.storage import SiteStorage

# Any number will do, as long as every server uses the same.
MIGRATION_LOCK_ID = 0x5D0C0
SECONDS_BETWEEN_TRIES = 0.2
TRIES_IN_SILENCE = 10


def migrate() -> None:
    try:
        with migration_lock():
            call_command("migrate", interactive=False, verbosity=0)
            call_command("regrade", outdated=True)
    except DatabaseError as error:
        raise CommandError(
            f"Could not prepare the database {connection.settings_dict['NAME']}. "
            f"{outages.describe(error)} "
            "DATABASE_URL chooses the database; without it, it is a file in SUDOKU_DATA_DIR."
        ) from error


def require_room() -> None:
    """A site that can save nothing should say so at once, and not to its first player."""
    if problem := outages.sqlite_problem():
        raise CommandError(f"{problem} SUDOKU_DATA_DIR chooses the folder.")


def collect_static_files() -> None:
    with _file_lock("static.lock"):
        storage = storages["staticfiles"]
        if isinstance(storage, SiteStorage) and not storage.is_current:
            with _writing_to(Path(settings.STATIC_ROOT).parent):
                storage.delete_collected()
                call_command("collectstatic", interactive=False, verbosity=0)
            # An earlier release's static files, which looked like the host's, are gone.
            environment.keep_private(settings.DATA_DIR, settings.DATABASES["default"])


@contextmanager
def shared_metrics() -> Iterator[None]:
    """Gives prometheus-client, before it is imported, a folder where all workers keep count."""
    if not settings.SUDOKU_METRICS_TOKEN:
        yield
        return
    # In memory, since a write to a mapped file on a full disk kills the process.
    parent = "/dev/shm" if sys.platform == "linux" else None
    with TemporaryDirectory(prefix="sudokusite-", dir=parent, ignore_cleanup_errors=True) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield


@contextmanager
def migration_lock() -> Iterator[None]:
    # Servers on other machines share no file, only the database.
    with _database_lock() if connection.vendor == "postgresql" else _file_lock("migrate.lock"):
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    """Held by an open transaction on a second connection, so that it ends with its holder.

    A session's lock would stay behind in a pooler's connection, and block every later command.
    """
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        for tries in count():
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK_ID])
            if cursor.fetchone()[0]:
                break
            # Waiting inside the transaction could take the pooled connection that the holder needs.
            holder.rollback()
            if tries == TRIES_IN_SILENCE:
                print("Waiting for another process to finish migrating...", file=sys.stderr)
            time.sleep(SECONDS_BETWEEN_TRIES)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


@contextmanager
def _file_lock(name: str) -> Iterator[None]:
    lock = FileLock(Path(settings.DATA_DIR) / name)
    with _writing_to(lock.lock_file):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _writing_to(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = data_folder.cannot_write(path, error)
        raise CommandError(f"{problem} SUDOKU_DATA_DIR chooses the folder.") from error
