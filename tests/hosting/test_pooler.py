"""The site behind a real PgBouncer in transaction mode."""

import subprocess
import sys
from collections import Counter
from itertools import count

import pytest

from sudokusite.server.prepare import MIGRATION_LOCK_ID
from tests.hosting.pgbouncer import pgbouncer
from tests.hosting.players import Game, health
from tests.parallel import at_once
from tests.remote import query
from tests.servers import SUDOKUSITE, site_environment, wait_until

pytestmark = pytest.mark.needs("pgbouncer")
SETTING = "SUDOKU_DB_POOL_MODE"
HOLD_THE_LOCK = """
import django, sys; django.setup()
from sudokusite.server.prepare import migration_lock
with migration_lock():
    print("held", flush=True)
    sys.stdin.read()
"""
READ_BY_CURSOR = """
from django.db import connection
from games.models import Level
from sudokusite.backup.dump import snapshot

def cursors_while_reading(database):
    for _ in Level.objects.using(database.alias).iterator(1):
        with database.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_cursors WHERE name != ''")
            yield cursor.fetchone()[0]

with snapshot() as frozen:
    print(set(cursors_while_reading(frozen)))
connection.ensure_connection()
print(set(cursors_while_reading(connection)))
"""


@pytest.fixture(scope="module")
def pooled(postgres):
    with pgbouncer(postgres) as through_pooler:
        yield through_pooler


@pytest.fixture(scope="module")
def url(postgres, pooled):
    return pooled(postgres.create_database())


@pytest.fixture
def data_dir(copy_site, tmp_path):
    return copy_site(tmp_path / "data")


def play_together(site, prefix):
    seats = count()

    def play():
        game = Game(site, f"{prefix}{next(seats)}")
        return [game.save() for _ in range(20)]

    return Counter(status for statuses in at_once(play, 4) for status in statuses)


def migration_locks(url):
    locks = f"SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = {MIGRATION_LOCK_ID}"
    return query({"DATABASE_URL": url}, locks)


def test_with_the_setting_saves_backups_and_restores_work(
    start_site, command, postgres, pooled, url, data_dir, tmp_path
):
    settings = {"DATABASE_URL": url, SETTING: "transaction"}
    site = start_site(data_dir=data_dir, **settings).wait_until_ready()
    assert play_together(site, "told") == {200: 80}
    assert health(site) == 200
    assert SETTING not in site.output
    assert migration_locks(url) == []
    assert command("shell", "-v0", "-c", READ_BY_CURSOR, **settings).stdout == "{1}\n{0}\n"
    copy = settings | {"DATABASE_URL": pooled(postgres.create_database())}
    for name, where in [("backup", settings), ("restore", copy)]:
        done = command(name, tmp_path / "backup", data_dir=data_dir, **where)
        assert done.returncode == 0, done.stderr
    batches = "SELECT count(*) FROM solves_batch"
    assert query(copy, batches) == query(settings, batches) != [(0,)]


@pytest.mark.parametrize("mode", ["", "session"])
def test_a_pooler_is_noticed_whatever_the_setting_says(start_site, url, data_dir, mode):
    site = start_site(data_dir=data_dir, DATABASE_URL=url, **{SETTING: mode}).wait_until_ready()
    assert play_together(site, f"untold{mode}") == {200: 80}


def test_a_statement_that_a_pooler_has_lost_names_the_setting(command, url, data_dir):
    lose = "from django.db import connection; connection.cursor().execute('EXECUTE lost')"
    done = command("shell", "-c", lose, data_dir=data_dir, DATABASE_URL=url)
    assert f"set {SETTING}=transaction" in done.stderr


def test_the_migration_lock_holds_others_back_and_dies_with_its_holder(url, data_dir, tmp_path):
    variables = site_environment(
        data_dir, DATABASE_URL=url, DJANGO_SETTINGS_MODULE="sudokusite.settings"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    log = tmp_path / "waiter.log"
    with subprocess.Popen([sys.executable, "-c", HOLD_THE_LOCK], env=variables, **pipes) as holder:
        assert holder.stdout.readline() == "held\n"
        with log.open("w") as output:
            waiter = subprocess.Popen([*SUDOKUSITE, "clearsessions"], env=variables, stderr=output)
        wait_until(lambda: "Waiting for" in log.read_text() or waiter.poll() is not None)
        assert waiter.poll() is None, log.read_text()
        holder.kill()
    assert waiter.wait(120) == 0, log.read_text()
    wait_until(lambda: not migration_locks(url))
