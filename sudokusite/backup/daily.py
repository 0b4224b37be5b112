"""Makes one daily backup: with room to spare, checked, and in a process that gives way to others.

It only reads the database. The worker that started it records the outcome.
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

import psutil
from django.conf import settings
from django.db import Error, connection

from sudokusite import data_folder, outages
from sudokusite.backup import archive
from sudokusite.backup.archive import BackupError
from sudokusite.backup.dump import snapshot, write_snapshot
from sudokusite.backup.retention import Series
from sudokusite.models import DailyBackup

Cause = DailyBackup.Cause

# A backup leaves free a tenth of the disk, or this much if that is less.
MOST_KEPT_FREE = 1024**3
MEGABYTE = 1024**2
SECONDS_BETWEEN_LOOKS_AT_WORKER = 0.5


class NoRoom(Exception):
    def __init__(self, folder: Path, needed: int, free: int) -> None:
        super().__init__(
            f"The disk of {folder} needs at least {needed / MEGABYTE:,.1f} MB free, "
            f"and has {free / MEGABYTE:,.1f} MB."
        )
        self.folder, self.needed, self.free = folder, needed, free


def main() -> None:
    """Takes the worker's process id, the day and the folder. Its last line is the outcome."""
    worker, day = psutil.Process(int(sys.argv[1])), date.fromisoformat(sys.argv[2])
    series = Series(Path(sys.argv[3]))
    threading.Thread(target=_stop_after, args=[worker, series], daemon=True).start()
    print(json.dumps(make(series, day, after_snapshot=_give_way)))


def make(
    series: Series, day: date, after_snapshot: Callable[[], None] = lambda: None
) -> dict[str, str | int]:
    """Returns the new file's `path` and `size`, or a failure as `DailyBackup` stores it."""
    try:
        path = _write(series, day, after_snapshot)
    except NoRoom as error:
        sizes = {"needed": error.needed, "free": error.free}
        return {"cause": Cause.NO_ROOM, "detail": str(error), **sizes}
    except OSError as error:
        problem = data_folder.cannot_write(error.filename or series.folder, error)
        return {"cause": Cause.FOLDER, "detail": problem}
    except (Error, sqlite3.Error) as error:
        return {"cause": Cause.DATABASE, "detail": outages.describe(error)}
    except BackupError as error:
        return {"cause": Cause.DAMAGED, "detail": str(error)}
    series.prune()
    return {"path": str(path), "size": path.stat().st_size}


def _write(series: Series, day: date, after_snapshot: Callable[[], None]) -> Path:
    folder, data = series.folder, Path(settings.DATA_DIR)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    _clear_scratch(series)
    copy = _size_of_copy()
    # Taken to be as large as the last one. If it is larger, the guard stops it in time.
    sizes = {folder: series.last_size()}
    if copy:
        sizes[data] = sizes.get(data, 0) + copy
    free = _require_room(sizes)

    def guard() -> None:
        try:
            _require_room(dict.fromkeys(sizes, 0))
        except NoRoom as error:
            # Told as it will stand once the unfinished files are gone.
            used = max(free[error.folder] - error.free, 0)
            raise NoRoom(error.folder, error.needed + used, error.free + used) from None

    with _scratch(series, folder) as drafts:
        draft = drafts / "draft"
        with _scratch(series, data) as copies, snapshot(copies) as database:
            after_snapshot()
            write_snapshot(database, draft, guard)
            guard()
        _forget_cached(draft)
        archive.verify_rows(draft)
        path = draft.replace(series.next_path(day))
    _sync_names(folder)
    return path


def _size_of_copy() -> int:
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _require_room(sizes: dict[Path, int]) -> dict[Path, int]:
    """Takes what is to be written to each folder, and returns what is free there."""
    disks = {folder: folder.stat().st_dev for folder in sizes}
    free = {}
    for folder, disk in disks.items():
        total, _, free[folder] = shutil.disk_usage(folder)
        to_write = sum(size for other, size in sizes.items() if disks[other] == disk)
        needed = to_write + min(total // 10, MOST_KEPT_FREE)
        if free[folder] < needed:
            raise NoRoom(folder, needed, free[folder])
    return free


@contextmanager
def _scratch(series: Series, parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(".part", f".{series.prefix}-", parent) as folder:
        yield Path(folder)


def _clear_scratch(series: Series) -> None:
    """Only the holder of the claim gets here, so no other try is using any."""
    for parent in (series.folder, Path(settings.DATA_DIR)):
        for folder in parent.glob(f".{series.prefix}-*.part"):
            shutil.rmtree(folder, ignore_errors=True)


def _forget_cached(path: Path) -> None:
    """So that the check reads the disk, and not the system's memory of what was written."""
    if sys.platform == "linux":
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _sync_names(folder: Path) -> None:
    """Otherwise a power cut could keep the deletion of an old backup, and lose the new one."""
    with suppress(OSError):  # Windows and some network disks cannot sync a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _give_way() -> None:
    """Not before the snapshot, because SQLite's writers may be waiting for its copy."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


def _stop_after(worker: psutil.Process, series: Series) -> None:
    """A worker that is stopped or killed does not wait for its backup."""
    with suppress(psutil.NoSuchProcess):
        while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
            time.sleep(SECONDS_BETWEEN_LOOKS_AT_WORKER)
    try:
        _clear_scratch(series)
    finally:
        os._exit(1)
