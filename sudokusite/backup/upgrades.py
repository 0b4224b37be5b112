"""What stands between a new release and the data: a check of its age, and a backup."""

import sqlite3
from collections import Counter
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from sudokusite import data_folder
from sudokusite.backup import archive
from sudokusite.backup.archive import BackupError
from sudokusite.backup.dump import back_up
from sudokusite.backup.identity import Identity
from sudokusite.backup.schema import Schema, newer_release
from sudokusite.models import database_tag

BACKUPS_KEPT = 5


def require_known_database() -> None:
    """Refuses a database that a newer release has migrated."""
    if problem := newer_release(MigrationRecorder(connection).applied_migrations()):
        raise ImproperlyConfigured(problem)


def back_up_before_upgrade(folder: Path) -> Path:
    # Sites may share the folder, so each names its files after its database.
    prefix = f"before-upgrade-{database_tag()}"
    path = folder / f"{prefix}-{timezone.now():%Y%m%d-%H%M%S-%f}.backup"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        back_up(path)
    except OSError as error:
        raise BackupError(data_folder.cannot_write(folder, error)) from error
    except (DatabaseError, sqlite3.Error) as error:
        raise BackupError(f"{' '.join(str(error).split()).rstrip('.')}.") from error
    _prune(sorted(set(folder.glob(f"{prefix}-*.backup")) - {path}), path)
    return path


def _prune(earlier: list[Path], newest: Path) -> None:
    """Oldest first, but repeats before all else.

    An upgrade that fails is tried again at each start, which must not push out the one backup
    from before it began.
    """
    identity = Identity(Schema.of(connection), connection.alias)
    schemas: dict[Path, str] = {}
    for path in (*earlier, newest):
        with suppress(BackupError, OSError):  # What cannot be read is left to the host.
            if identity.owns(path):
                schemas[path] = str(archive.read_header(path)["migrations"])
    while len(schemas) > BACKUPS_KEPT:
        counts = Counter(schemas.values())
        surplus = min(schemas, key=lambda path: counts[schemas[path]] == 1)
        del schemas[surplus]
        surplus.unlink(missing_ok=True)
