"""Which daily backups are kept, over simulated months."""

import shutil
from datetime import date, timedelta
from uuid import uuid4

import pytest

from sudokusite.backup import archive
from sudokusite.backup.retention import Series
from sudokusite.models import Installation

FIRST_DAY = date(2027, 1, 4)  # A Monday


@pytest.fixture
def series(db, tmp_path):
    Installation.objects.get_or_create()
    return Series(tmp_path)


def back_up(series, days, players=10):
    """On each of these days, counted from the first. Returns the files."""
    header = {"site": str(Installation.objects.get()), "rows": {"accounts.player": players}}
    files = []
    for day in days:
        files.append(series.next_path(FIRST_DAY + timedelta(day)))
        archive.write(files[-1], header, [])
        series.prune()
    return files


def days_kept(series):
    names = [path.stem for path in series.folder.iterdir()]
    return sorted((date.fromisoformat(name[-10:]) - FIRST_DAY).days for name in names)


def test_each_day_of_a_week_is_kept_and_then_each_week_of_a_month(series):
    back_up(series, range(40))
    for today in range(40, 70):
        back_up(series, [today])
        kept = days_kept(series)
        assert kept[-7:] == list(range(today - 6, today + 1))
        assert kept[:-7] == list(range(kept[0], today - 6, 7))
        assert 29 <= today - kept[0] <= 35


def test_two_months_off_cost_only_the_oldest_backups(series):
    back_up(series, [*range(42), 102])
    assert days_kept(series) == [13, 20, 27, 34, *range(36, 42), 102]


@pytest.mark.parametrize("wrong", [-20_000, 20_000])
def test_a_wrong_clock_deletes_no_more_than_a_day_would_and_its_file_goes_in_turn(series, wrong):
    back_up(series, [*range(42), wrong])
    assert set(days_kept(series)) == {13, 20, 27, 34, *range(36, 42), wrong}
    back_up(series, range(43, 84))
    assert wrong not in days_kept(series)


def test_servers_that_disagree_about_the_day_do_not_rotate_the_others_away(series):
    back_up(series, [*range(41), *[40, 41] * 10])
    assert set(days_kept(series)) == {6, 13, 20, 27, *range(34, 42)}


def test_a_second_backup_on_one_day_does_not_replace_the_first(series):
    back_up(series, [0, 0])
    assert days_kept(series) == [0, 0]


def test_the_last_backup_before_a_loss_of_players_stays(series, caplog):
    *_, last = back_up(series, range(3), players=1000)
    back_up(series, range(3, 50), players=5)
    assert days_kept(series)[:2] == [2, 20]
    assert str(last) in caplog.text


def test_a_familys_deleted_accounts_go_in_turn(series):
    back_up(series, range(3), players=4)
    back_up(series, range(3, 50), players=1)
    assert days_kept(series)[0] == 20


def test_a_new_site_in_the_place_of_a_lost_one_deletes_none_of_its_backups(series):
    lost = back_up(series, range(3))
    # Even if the few letters in the files' names happen to be the same.
    Installation.objects.update(uuid=f"{str(Installation.objects.get())[:4]}{uuid4().hex[4:]}")
    back_up(Series(series.folder), range(3, 50))
    assert all(path.exists() for path in lost)


def test_the_hosts_own_files_and_unreadable_ones_are_left_alone(series):
    first, damaged = back_up(series, range(2))
    damaged.write_bytes(b"No longer a backup")
    copies = [first.with_name(name) for name in (f"{first.stem}-keep.backup", "site.backup")]
    for copy in copies:
        shutil.copy(first, copy)
    back_up(series, range(2, 12))
    assert [path.exists() for path in (first, damaged, *copies)] == [False, True, True, True]
