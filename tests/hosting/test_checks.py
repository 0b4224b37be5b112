"""`check --deploy` is silent about a sound site, and names each mistake alone."""

import os
import re
import shutil
import tempfile
from types import SimpleNamespace

import psutil
import pytest
from django.core import checks
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from tests.authenticator import protect
from tests.contract import record
from tests.remote import query
from tests.servers import free_port

resource = pytest.importorskip("resource")


def findings():
    """By number. Those about the server that holds the test's database are tested apart."""
    found = checks.run_checks(tags=["hosting"], include_deployment_checks=True)
    return {one.id[-4:]: f"{one.msg} {one.hint}" for one in found if one.id[-4:] != "W018"}


def mount(monkeypatch, kinds):
    disks = [SimpleNamespace(mountpoint=str(path), fstype=kind) for path, kind in kinds.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda **_: disks)


@pytest.fixture
def sound_settings(db, settings, monkeypatch, tmp_path):
    """On a machine that is sound too, whatever this one is."""
    for name in [name for name in os.environ if name.startswith("SUDOKU_")]:
        monkeypatch.delenv(name)
    settings.SUDOKU_PUBLIC_URL, settings.SUDOKU_PROXIES = "https://a.test", 1
    settings.SUDOKU_MIN_MS_PER_CELL, settings.SUDOKU_STAFF_2FA = 300, "required"
    settings.DATA_DIR, settings.SUDOKU_BACKUPS = tmp_path, tmp_path / "backups"
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1024, 65536))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**10))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    mount(monkeypatch, {"/": "ext4"})
    return settings


@pytest.fixture
def site(sound_settings):
    User.objects.create_superuser("ann")
    assert findings() == {}
    return sound_settings


@pytest.mark.parametrize(
    ("name", "value", "number"),
    [
        ("SUDOKU_PUBLIC_URL", "", "W001"),
        ("SUDOKU_PUBLIC_URL", "http://a.test", "W002"),
        ("SUDOKU_PROXIES", 0, "E003"),
        ("SUDOKU_SECRET_KEY", "correct horse", "W006"),
        ("SUDOKU_SECRET_KEY", "x" * 60, "W006"),
        ("SUDOKU_MIN_MS_PER_CELL", 0, "W007"),
        ("SUDOKU_BACKUPS", None, "W010"),
    ],
)
def test_a_bad_setting_is_named(site, name, value, number):
    setattr(site, name, value)
    found = findings()
    assert set(found) == {number}
    assert name in found[number]


def test_a_long_key_of_the_hosts_own_passes(site):
    site.SUDOKU_SECRET_KEY = "0123456789" * 5
    assert findings() == {}


@pytest.mark.parametrize(
    ("name", "value", "number", "words"),
    [
        ("SUDOKU_TIMEZONE", "hunter2", "W004", "Did you mean SUDOKU_TIME_ZONE?"),
        ("SUDOKU_DATABASE_URL", "hunter2", "W004", "Did you mean DATABASE_URL?"),
        ("SUDOKU_COLOUR", "hunter2", "W004", "lists the settings"),
        ("SUDOKU_PUBLIC_URL", "https://sudoku.example.org", "W005", "example.org"),
        ("SUDOKU_EMAIL_URL", "smtp://me:hunter2@mail.example.org:587", "W005", "example.org"),
        ("DATABASE_URL", "postgres://hunter2:PASSWORD@a.test/b", "W005", "PASSWORD"),
    ],
)
def test_a_bad_variable_is_named_without_its_value(site, monkeypatch, name, value, number, words):
    monkeypatch.setenv(name, value)
    found = findings()
    assert set(found) == {number}
    assert found[number].startswith(name)
    assert words in found[number]
    assert "hunter2" not in found[number]


@pytest.mark.parametrize("value", ["https://my-example.org", "https://example.org.uk"])
def test_every_real_variable_passes_even_with_a_name_like_the_examples(site, monkeypatch, value):
    for name in record.variables():
        monkeypatch.setenv(name, value)
    assert findings() == {}


def test_staff_with_only_a_password(site):
    site.SUDOKU_STAFF_2FA = "optional"
    assert "staff: ann." in findings()["W020"]
    protect(User.objects.get(), "a password")
    assert findings() == {}


def test_root(site, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert set(findings()) == {"W008"}


@pytest.mark.parametrize(("limit", "found"), [(4096, {"W009"}), (resource.RLIM_INFINITY, set())])
def test_the_limit_on_open_files(site, monkeypatch, limit, found):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1024, limit))
    assert set(findings()) == found


def test_backups_that_cannot_be_written(site):
    site.SUDOKU_BACKUPS.write_text("A file is in the way.")
    assert set(findings()) == {"E011"}


def test_a_temporary_folder(site, tmp_path):
    site.SUDOKU_BACKUPS = tmp_path / "tmp" / "backups"
    assert set(findings()) == {"W012"}


def test_a_container_needs_a_volume_for_backups_and_for_sqlite(site, monkeypatch):
    mount(monkeypatch, {"/": "overlay"})
    assert set(findings()) == {"W012"}
    mount(monkeypatch, {"/": "overlay", site.SUDOKU_BACKUPS: "ext4"})
    assert set(findings()) == ({"W012"} if connection.vendor == "sqlite" else set())
    mount(monkeypatch, {"/": "overlay", site.DATA_DIR: "ext4"})
    assert findings() == {}


def test_a_disk_that_is_nearly_full(site, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2 * 10**8))
    assert "only 200 MB" in findings()["W013"]


def test_a_database_from_a_newer_release(site):
    MigrationRecorder(connection).record_applied("solves", "9999_later")
    assert set(findings()) == {"E015"}


def test_a_database_that_is_not_migrated(site):
    MigrationRecorder(connection).migration_qs.filter(app="sudokusite").delete()
    assert set(findings()) == {"W016"}


def test_an_empty_database_is_named(site):
    MigrationRecorder(connection).flush()
    assert str(connection.settings_dict["NAME"]) in findings()["W021"]


def test_staff_alone_are_no_admin(sound_settings):
    User.objects.create_user("bob", is_staff=True)
    assert set(findings()) == {"W017"}


@pytest.mark.slow
def test_the_command_goes_on_without_its_database_and_adds_none_of_djangos_warnings(command):
    url = f"postgres://sudoku:hunter2@127.0.0.1:{free_port()}/sudoku"
    result = command("check", "--deploy", DATABASE_URL=url, SUDOKU_SECRET_KEY="short")
    assert result.returncode == 1
    assert {"E014", "W001", "W006"} <= set(re.findall(r"sudokusite\.(\w+)", result.stderr))
    assert not re.search(r"security\.|hunter2|Traceback", result.stderr)


def test_postgresql_that_may_lose_saves_or_has_too_few_connections(postgres, command):
    site = {"DATABASE_URL": postgres.create_database()}
    name = site["DATABASE_URL"].rpartition("/")[2]
    query(site, f"ALTER DATABASE {name} SET synchronous_commit = off")
    query(site, f"ALTER DATABASE {name} CONNECTION LIMIT 5")
    query(site, "ALTER SYSTEM SET fsync = off")
    try:
        query(site, "SELECT pg_reload_conf()")
        said = command("check", "--deploy", **site).stderr
    finally:
        query(site, "ALTER SYSTEM RESET fsync")
        query(site, "SELECT pg_reload_conf()")
    assert "W018) PostgreSQL's fsync is off" in said
    assert "W018) PostgreSQL's synchronous_commit is off" in said
    assert "W019) PostgreSQL allows the site 5 connections" in said
    pooled = command("check", "--deploy", SUDOKU_DB_POOL_MODE="transaction", **site).stderr
    assert ("W018" in pooled, "W019" in pooled) == (True, False)
