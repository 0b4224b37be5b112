"""A disk that fills under a running site, and then has room again."""

import shutil
import sys
from contextlib import ExitStack

import psutil
import psycopg
import pytest
from django.core.cache import cache
from django.db import OperationalError, connection

from tests.factories import PASSWORD, make_player
from tests.hosting.players import Game, health, sign_up, sign_up_by_form
from tests.remote import query


@pytest.fixture
def url_on_disk(disk, postgres):
    """A database on the small disk. The write-ahead log, which reuses its files, stays outside."""
    folder = disk.folder / "tables"
    folder.mkdir()
    if postgres.user:
        shutil.chown(folder, postgres.user)
    server = f"postgres://postgres@127.0.0.1:{postgres.port}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin, ExitStack() as undo:
        admin.execute(f"CREATE TABLESPACE small LOCATION '{folder}'")
        undo.callback(admin.execute, "DROP TABLESPACE small")
        admin.execute("CREATE DATABASE cramped TABLESPACE small")
        undo.callback(admin.execute, "DROP DATABASE cramped WITH (FORCE)")
        yield f"{server}/cramped"


def test_sqlite_on_a_full_disk_says_so_and_recovers(disk, copy_site, start_site):
    site = start_site(data_dir=copy_site(disk.folder / "data")).wait_until_ready()
    game = Game(site, "Ada")
    assert (health(site), game.save()) == (200, 200)
    disk.fill()
    assert health(site) == 503
    assert "the disk is full" in site.output
    # With WAL, a few more writes may fit in the log's file.
    assert any(game.save() == 503 for _ in range(1000))
    assert sign_up(site, "Bo") == 503
    assert "The database failed: database or disk is full" in site.output
    disk.make_room()
    assert (health(site), game.save(), sign_up(site, "Cy")) == (200, 200, 201)
    assert game.saves_kept() == game.saves
    assert "Traceback" not in site.output
    disk.fill()
    assert any(sign_up_by_form(site, f"Di{number}") == 503 for number in range(100))
    disk.make_room()
    assert sign_up_by_form(site, "Ed") == 302


def test_postgresql_that_is_full_or_read_only_says_so_and_recovers(
    disk, url_on_disk, copy_site, start_site, tmp_path
):
    site = start_site(data_dir=copy_site(tmp_path / "data"), DATABASE_URL=url_on_disk)
    game = Game(site.wait_until_ready(), "Ada")
    assert (health(site), game.save()) == (200, 200)
    database = {"DATABASE_URL": url_on_disk}
    query(database, "TRUNCATE core_cache")  # So that the limits' first write needs a new page.
    disk.fill()
    assert health(site) == 503
    assert "No space left on device" in site.output
    assert sign_up(site, "Bo") == 503
    assert any(game.save() == 503 for _ in range(1000))
    disk.make_room()
    assert (health(site), game.save(), sign_up(site, "Bo")) == (200, 200, 201)
    assert game.saves_kept() == game.saves

    query(database, "ALTER DATABASE cramped SET default_transaction_read_only = on")
    others = "pg_stat_activity WHERE datname = 'cramped' AND pid != pg_backend_pid()"
    query(database, f"SELECT pg_terminate_backend(pid, 10000) FROM {others}")
    assert (health(site), game.save()) == (503, 503)
    assert "The database is read-only" in site.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a running process")
def test_a_limit_on_file_size_is_named_too(copy_site, start_site, tmp_path):
    site = start_site(data_dir=copy_site(tmp_path / "data")).wait_until_ready()
    size = (tmp_path / "data" / "db.sqlite3").stat().st_size
    for limit, status in [(size, 503), (psutil.RLIM_INFINITY, 200)]:
        for worker in site.process.children():
            worker.rlimit(psutil.RLIMIT_FSIZE, (limit, psutil.RLIM_INFINITY))
        assert health(site) == status
    assert "a file has reached the limit on file size" in site.output


def failing_writes_to(table):
    def execute(run, sql, *rest):
        if table in sql and not sql.lstrip().startswith("SELECT"):
            raise OperationalError("database or disk is full")
        return run(sql, *rest)

    return connection.execute_wrapper(execute)


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["signup", "login"])
def test_a_form_whose_limit_cannot_be_counted_does_not_blame_the_player(client, caplog, page):
    form = {"username": "Ada", "password1": PASSWORD, "login": "Ada", "password": PASSWORD}
    with failing_writes_to("core_cache"):
        assert client.post(f"/accounts/{page}/", form).status_code == 503
    assert "disk is full" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_session_that_cannot_be_saved_is_an_outage(client, settings):
    client.force_login(make_player().user)
    settings.SESSION_SAVE_EVERY_REQUEST = True
    with failing_writes_to("django_session"):
        assert client.get("/").status_code == 503


@pytest.mark.django_db
def test_the_cache_adds_only_where_nothing_is_live():
    assert cache.add("key", "first", None)
    assert not cache.add("key", "second")
    assert cache.get("key") == "first"
    assert cache.touch("key", -5)
    assert cache.add("key", "third")
    cache.set("key", "fourth")
    assert cache.get("key") == "fourth"
    assert not cache.touch("another")
