"""Whatever migrates a database backs it up first."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from sudokusite.backup import archive
from sudokusite.backup.upgrades import BACKUPS_KEPT, back_up_before_upgrade
from sudokusite.models import Installation as SiteRow
from tests.backup.sites import Installation
from tests.remote import query
from tests.servers import ROOT, SUDOKUSITE

EARLIER_DATABASE = Path(__file__).parent / "releases" / "1.1.0" / "site.sqlite3"
MIGRATIONS = "SELECT app, name FROM django_migrations"
SERVE = [*SUDOKUSITE, "serve", "--port", "0"]
MANAGE_MIGRATE = [sys.executable, ROOT / "manage.py", "migrate"]


def refusal(site, command):
    result = subprocess.run(
        command, env=site.environment, capture_output=True, text=True, timeout=120, check=False
    )
    assert result.returncode == 1, result.stdout
    return result.stderr.splitlines()


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [SERVE, MANAGE_MIGRATE, [*SUDOKUSITE, "clearsessions"]],
    ids=["serve", "manage.py", "another command"],
)
def test_nothing_migrates_if_the_backup_cannot_be_made(tmp_path, command):
    shutil.copy(EARLIER_DATABASE, tmp_path / "db.sqlite3")
    (tmp_path / "backups").write_text("A file, where the folder should be.")
    site = Installation(tmp_path)
    before = query(site.environment, MIGRATIONS)
    (line,) = refusal(site, command)
    assert "not upgraded" in line
    assert "SUDOKU_BACKUPS" in line
    assert query(site.environment, MIGRATIONS) == before


def test_postgresql_is_backed_up_to_the_named_folder(tmp_path, postgres):
    url, folder = postgres.create_database(migrated=True), tmp_path / "elsewhere" / "kept"
    site = Installation(tmp_path / "data", DATABASE_URL=url, SUDOKU_BACKUPS=str(folder))
    query(site.environment, "DELETE FROM django_migrations WHERE name = '0003_daily_backup'")
    query(site.environment, "DROP TABLE sudokusite_dailybackup")
    before = sorted(map(list, query(site.environment, MIGRATIONS)))
    site.command("clearsessions")
    (backup,) = folder.iterdir()
    assert archive.verify(backup)["migrations"] == before
    assert len(query(site.environment, MIGRATIONS)) == len(before) + 1


@pytest.fixture
def folder(settings, tmp_path, transactional_db):
    settings.SUDOKU_BACKUPS = tmp_path / "backups"
    SiteRow.objects.get_or_create()
    return settings.SUDOKU_BACKUPS


@pytest.mark.slow
def test_only_a_run_that_may_change_the_database_makes_a_backup(run, folder, settings):
    step = ("migrate", "sudokusite", "0001")
    try:
        run("migrate")
        run(*step, "--plan")
        settings.SUDOKU_BACKUPS = None
        run(*step)
        assert not folder.exists()
    finally:
        settings.SUDOKU_BACKUPS = folder
        said = run("migrate")
    (backup,) = folder.iterdir()
    assert str(backup) in said


@pytest.mark.slow
def test_a_few_are_kept_and_retries_push_out_no_other_backup(folder):
    first = back_up_before_upgrade(folder)
    header = archive.verify(first)

    def earlier(number, **changes):
        path = first.with_name(f"{first.name.rsplit('-', 3)[0]}-1999-{number}.backup")
        archive.write(path, header | changes, [])
        return path

    others = [earlier(0, site="another"), Path(shutil.copy(first, folder / "nightly.backup"))]
    upgrades = [earlier(number, migrations=[number]) for number in range(1, BACKUPS_KEPT + 2)]
    back_up_before_upgrade(folder)
    last = back_up_before_upgrade(folder)
    assert set(folder.iterdir()) == {*others, *upgrades[2:], last}


@pytest.mark.slow
def test_a_database_from_a_newer_release_is_named_in_one_line(tmp_path):
    shutil.copy(EARLIER_DATABASE, tmp_path / "db.sqlite3")
    site = Installation(tmp_path)
    query(site.environment, "INSERT INTO django_migrations VALUES (999, 'games', '9999_x', '3000')")
    (line,) = refusal(site, SERVE)
    assert "newer release: this one lacks the migration games.9999_x" in line
    assert line in refusal(site, [sys.executable, "-c", "import sudokusite.wsgi"])[-1]


def test_a_server_left_running_through_an_upgrade_is_not_healthy(client, db, caplog):
    assert client.get("/healthz").status_code == 200
    MigrationRecorder(connection).record_applied("games", "9999_x")
    assert client.get("/healthz").status_code == 503
    assert "newer release" in caplog.text


def test_a_refused_backup_leaves_the_migration_unapplied(run, folder, monkeypatch):
    def fail(*_given):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(archive, "write", fail)
    with pytest.raises(CommandError, match="the disk is full"):
        run("migrate", "sudokusite", "0001")
    applied = MigrationRecorder(connection).applied_migrations()
    assert ("sudokusite", "0002_hash_session_keys") in applied
