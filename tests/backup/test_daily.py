"""The site backs itself up once a day, by one worker, and tells its admins how that went."""

import os
from contextlib import suppress
from datetime import date

import psutil
import pytest
from django.utils import timezone

from sudokusite.backup import archive, daily, schedule
from sudokusite.backup.retention import Series
from sudokusite.models import DailyBackup
from sudokusite.models import Installation as SiteRow
from tests import factories
from tests.backup.sites import Installation
from tests.clock import at
from tests.hosting.pgbouncer import pgbouncer
from tests.parallel import at_once
from tests.prepared_data import prepared_environment
from tests.reading import read
from tests.servers import has_ended, wait_until

DAY = date(2027, 3, 1)
MEGABYTE = 1024**2


@pytest.fixture
def sqlite_site(tmp_path):
    prepared_environment(tmp_path / "data")
    return Installation(tmp_path / "data")


@pytest.fixture
def series(transactional_db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    SiteRow.objects.get_or_create()
    return Series(tmp_path / "backups")


@pytest.mark.slow
def test_a_daily_backup_is_private_and_restores_into_an_empty_database(sqlite_site, tmp_path):
    assert sqlite_site.call("worker", "serve") == {"made": True, "failed": False, "names": ["Ada"]}
    (backup,) = (sqlite_site.folder / "backups").iterdir()
    assert list(sqlite_site.folder.glob(".*")) == []
    if os.name == "posix":
        assert [one.stat().st_mode & 0o777 for one in (backup, backup.parent)] == [0o600, 0o700]
    prepared_environment(tmp_path / "restored")
    restored = Installation(tmp_path / "restored")
    restored.command("restore", backup)
    assert restored.call("worker", "state") == {"made": False, "failed": False, "names": ["Ada"]}


@pytest.mark.needs("pgbouncer")
def test_racing_workers_make_one_backup_through_a_pooler(postgres, tmp_path):
    url = postgres.create_database(migrated=True)
    with pgbouncer(postgres) as pooled:
        found = Installation(tmp_path, DATABASE_URL=pooled(url)).call("worker", "race")
    assert found == {"started": 1, "again": False, "made": True, "failed": False, "names": ["Ada"]}
    (backup,) = (tmp_path / "backups").iterdir()
    assert archive.verify(backup)["rows"]["solves.attempt"] == 1


@pytest.mark.slow
@pytest.mark.skipif(
    os.name == "nt", reason="Windows cannot delete an open file, and has no niceness"
)
def test_a_worker_does_not_wait_for_its_backup_which_ends_and_leaves_nothing(sqlite_site):
    pid, niceness = sqlite_site.call("worker", "leave_half_way")
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        wait_until(lambda: has_ended(process))
    assert niceness == 19
    assert [*sqlite_site.folder.glob(".*"), *sqlite_site.folder.glob("backups/*")] == []


def is_claimed_at(moment, **outcome):
    with at(moment):
        if (claim := schedule.claim_if_due()) and outcome:
            claim.renew(running=False, **outcome)
    return bool(claim)


def is_made_at(moment):
    with at(moment):
        now = timezone.now()
    return is_claimed_at(moment, made_at=now, failure={})


def test_an_empty_site_and_one_with_backups_off_make_none(db, settings):
    assert not schedule.start_if_due()
    factories.make_guest()
    settings.SUDOKU_BACKUPS = None
    assert not schedule.start_if_due()
    assert schedule.backup_status() == (None, False)


@pytest.mark.parametrize(
    "looks",
    [
        {"03-01 15:00": True, "03-02 03:59": False, "03-02 04:00": True, "03-02 20:00": False},
        {"03-01 21:00": True, "03-02 18:00": True, "03-03 00:30": False, "03-03 19:00": True},
        {"12-31 12:00": True, "03-01 12:00": True, "03-01 13:00": False},
    ],
    ids=["always on", "on in the evenings", "a clock that was ahead"],
)
def test_one_is_due_each_day_from_four_in_the_morning(player, settings, looks):
    settings.TIME_ZONE = "Asia/Shanghai"
    assert {moment: is_made_at(f"2027-{moment}") for moment in looks} == looks


def test_only_one_of_many_workers_gets_the_claim(transactional_db):
    factories.make_guest()
    assert sum(map(bool, at_once(schedule.claim_if_due))) == 1


def test_a_failure_is_tried_again_within_the_hour(player):
    assert is_claimed_at("2027-03-01 04:00", failure={"cause": "folder"})
    assert schedule.backup_status() == (None, True)
    assert [is_made_at(f"2027-03-01 04:{minute}") for minute in (29, 31)] == [False, True]
    assert not schedule.backup_status().failed


def test_a_silent_workers_claim_lapses_and_it_can_record_nothing(player, caplog):
    with at("2027-03-01 04:00"):
        first = schedule.claim_if_due()
    with at("2027-03-01 04:04"):
        assert first.renew()
    with at("2027-03-01 04:08"):
        assert (schedule.claim_if_due(), schedule.backup_status().failed) == (None, False)
    with at("2027-03-01 04:10"):
        assert schedule.backup_status().failed
        assert schedule.claim_if_due()
        assert not first.renew(running=False)
    assert "broken off" in caplog.text


def test_a_process_that_crashes_is_logged_and_recorded(transactional_db, monkeypatch, caplog):
    factories.make_guest()
    monkeypatch.setattr(schedule, "PROGRAM", "raise MemoryError")
    schedule.start_if_due().join()
    assert schedule.backup_status() == (None, True)
    assert "tried again. Its process ended with status 1. MemoryError" in caplog.text


def test_a_process_that_hangs_is_killed(transactional_db, monkeypatch):
    factories.make_guest()
    monkeypatch.setattr(schedule, "PROGRAM", "import time; time.sleep(600)")
    monkeypatch.setattr(schedule, "SECONDS_BETWEEN_SIGNS_OF_LIFE", 0.01)
    monkeypatch.setattr(schedule, "MOST_SIGNS_OF_LIFE", 3)
    schedule.start_if_due().join()
    assert schedule.backup_status() == (None, True)


def test_the_next_try_clears_what_a_killed_one_left(series, tmp_path):
    litter = [parent / f".{series.prefix}-x.part" for parent in (series.folder, tmp_path)]
    other = series.folder / ".daily-another-x.part"
    for folder in (*litter, other):
        folder.mkdir(parents=True)
    assert "path" in daily.make(series, DAY)
    assert [folder.exists() for folder in (*litter, other)] == [False, False, True]


@pytest.mark.parametrize("damage", ["a byte", "a row"])
def test_a_damaged_write_gets_no_name_and_pushes_out_nothing(series, monkeypatch, damage):
    write = archive.write
    series.folder.mkdir()
    for _ in range(10):
        header = {"site": str(SiteRow.objects.get()), "rows": {"accounts.player": 0}}
        write(series.next_path(DAY), header, [])
    earlier = set(series.folder.iterdir())

    def write_badly(path, header, entries, guard):
        write(path, header, list(entries)[: -1 if damage == "a row" else None], guard)
        if damage == "a byte":
            content = bytearray(path.read_bytes())
            content[len(content) // 2] ^= 1
            path.write_bytes(content)

    monkeypatch.setattr(archive, "write", write_badly)
    assert daily.make(series, DAY)["cause"] == "damaged"
    assert set(series.folder.iterdir()) == earlier


def test_a_folder_that_cannot_be_made_is_named(series):
    series.folder.write_text("A file, where the folder should be.")
    outcome = daily.make(series, DAY)
    assert outcome["cause"] == "folder"
    assert str(series.folder) in outcome["detail"]


def card(player):
    (section,) = read(player, "/admin/").all("section")
    return section.text


@pytest.fixture
def chief(db):
    return factories.make_player(is_staff=True, is_superuser=True)


def test_the_first_page_shows_the_last_backup_and_only_superusers_where_it_is(chief, settings):
    assert "no daily backup yet" in card(chief)
    with at("2027-03-01 04:00"):
        DailyBackup.objects.create(made_at=timezone.now(), size=2048, server="one", path="/b/f")
    good = "Backups Last good backup: March 1, 2027, 4 a.m. (2.0 KB, read back and checked)."
    with at("2027-03-02 15:00"):
        assert card(factories.make_player(is_staff=True)) == good
        assert card(chief) == f"{good} one:/b/f"
    with at("2027-03-02 17:00"):
        assert "overdue" in card(chief)
    settings.SUDOKU_BACKUPS = None
    assert "Daily backups are off." in card(chief)


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        ("no_room", "It needs at least 3.0 MB free on the disk, which has 1.0 MB."),
        ("folder", "could not be written"),
        ("database", "could not be read"),
        ("damaged", "was damaged"),
        ("stopped", "was stopped"),
    ],
)
def test_the_first_page_says_why_the_last_try_failed(chief, cause, words):
    sizes = {"needed": 3 * MEGABYTE, "free": MEGABYTE}
    DailyBackup.objects.create(failure={"cause": cause, "detail": "In <folder>", **sizes})
    shown = card(factories.make_player(is_staff=True))
    assert "The last backup failed." in shown
    assert words in shown
    assert ("In <folder>" in shown, "In <folder>" in card(chief)) == (False, True)


def test_the_privacy_page_tells_of_daily_backups_only_if_there_are_any(db, settings):
    assert "about five weeks" in read(None, "/privacy/").text
    settings.SUDOKU_BACKUPS = None
    assert "about five weeks" not in read(None, "/privacy/").text
