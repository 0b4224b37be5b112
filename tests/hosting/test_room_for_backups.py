"""A daily backup never fills the disk, and says what room it needed."""

import os
import shutil
from datetime import date
from pathlib import Path

import pytest
from django.db import connection

from sudokusite.backup import archive, daily
from sudokusite.backup.retention import Series

DAY = date(2027, 3, 1)
MEGABYTE = 1024**2


@pytest.fixture
def series(disk, transactional_db):
    (disk.folder / "backups").mkdir()
    return Series(disk.folder / "backups")


def leave_to_spare(disk, size):
    """Fills the disk until only this much is free above the tenth that backups leave."""
    total, _, free = shutil.disk_usage(disk.folder)
    (disk.folder / "other").write_bytes(bytes(free - total // 10 - size))
    return shutil.disk_usage(disk.folder).free


def test_a_backup_that_outgrows_its_room_stops_before_the_disk_is_full(disk, series, monkeypatch):
    free = leave_to_spare(disk, MEGABYTE)
    write = archive.write
    noise = ([os.urandom(100_000)] for _ in range(1000))
    monkeypatch.setattr(
        archive, "write", lambda path, header, _entries, guard: write(path, header, noise, guard)
    )
    outcome = daily.make(series, DAY)
    assert (outcome["cause"], outcome["free"]) == ("no_room", free)
    assert free < outcome["needed"] < free + 2 * MEGABYTE
    assert list(series.folder.iterdir()) == []


def test_a_backup_is_refused_if_the_last_one_and_sqlites_copy_would_not_fit(disk, series, settings):
    settings.DATA_DIR = disk.folder
    series.next_path(DAY).write_bytes(bytes(2 * MEGABYTE))
    free = leave_to_spare(disk, MEGABYTE)
    outcome = daily.make(series, DAY)
    assert (outcome["cause"], outcome["free"]) == ("no_room", free)
    is_sqlite = connection.vendor == "sqlite"
    copy = Path(connection.settings_dict["NAME"]).stat().st_size if is_sqlite else 0
    assert outcome["needed"] == pytest.approx(free + MEGABYTE + copy, abs=100_000)
    disk.fill()
    assert daily.make(series, DAY)["cause"] == "no_room"
