import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sudokusite.backup import archive
from tests.backup.sites import Installation
from tests.remote import query

pytestmark = pytest.mark.slow

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture(scope="module")
def earlier_backup(tmp_path_factory):
    old = Installation(tmp_path_factory.mktemp("old"))
    old.call("earlier", "make")
    old.command("backup", old.folder / "old.backup")
    return old.folder / "old.backup"


def held_in(release):
    return json.loads((release / "held.json").read_text(encoding="utf-8"))


def test_a_backup_of_an_earlier_schema_replaces_todays_and_is_migrated(new_site, earlier_backup):
    new_site.command("migrate")
    new_site.command("restore", earlier_backup)
    new_site.call("earlier", "check")


def todays_migrations(site):
    site.command("backup", site.folder / "today.backup")
    return archive.verify(site.folder / "today.backup")["migrations"]


def holds_a_cookie(content, held):
    return any(held[who].encode() in content for who in ("member", "guest"))


@each_release
def test_a_releases_backup_opens_and_its_players_play_on(new_site, release):
    held = held_in(release)
    new_site.command("restore", release / "site.backup")
    stored = query(new_site.environment, "SELECT * FROM django_session")
    assert not holds_a_cookie(repr(stored).encode(), held)
    new_site.call("population", "revisit", held)


@each_release
def test_a_releases_database_opens_and_so_does_the_backup_made_first(tmp_path, release):
    held = held_in(release)
    shutil.copy(release / "site.sqlite3", tmp_path / "db.sqlite3")
    site = Installation(tmp_path, SUDOKU_SECRET_KEY=held["secret_key"])
    site.command("migrate")
    if archive.verify(release / "site.backup")["migrations"] == todays_migrations(site):
        site.call("population", "revisit", held)  # With nothing to upgrade, no backup is made.
        return
    (backup,) = (tmp_path / "backups").iterdir()
    files = b"".join(file.read_bytes() for file in tmp_path.glob("db.sqlite3*"))
    assert not holds_a_cookie(files + gzip.decompress(backup.read_bytes()), held)
    site.call("population", "revisit", held)
    site.command("backup", shutil.copy(release / "site.backup", tmp_path / "nightly.backup"))

    old = archive.verify(release / "site.backup")
    assert archive.verify(backup)["migrations"] == old["migrations"]
    restored = Installation(tmp_path / "restored")
    restored.command("restore", backup)
    restored.call("population", "revisit", held)


@pytest.mark.parametrize(
    ("release", "taken", "given", "may_change"),
    [
        ("1.0.0", "change_level", "", False),
        ("1.0.0", "change_level", "change_level", True),
        ("1.1.0", "change_level", "", False),
        ("1.1.0", "change_variantlevel", "", False),
        ("1.1.0", "change_level", "change_variantlevel", True),
    ],
)
def test_a_right_to_rules_that_curators_lost_stays_off_and_ones_own_is_kept(
    tmp_path, release, taken, given, may_change
):
    folder = RELEASES[0].parent / release
    shutil.copy(folder / "site.sqlite3", tmp_path / "db.sqlite3")
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database, database:
        database.execute(
            "DELETE FROM auth_group_permissions WHERE permission_id IN "
            "(SELECT id FROM auth_permission WHERE codename = ?)",
            [taken],
        )
        database.execute(
            "INSERT INTO accounts_user_user_permissions (user_id, permission_id) "
            "SELECT u.id, p.id FROM accounts_user u, auth_permission p WHERE p.codename = ?",
            [given],
        )
    site = Installation(tmp_path, SUDOKU_SECRET_KEY=held_in(folder)["secret_key"])
    site.command("migrate")
    rights = site.call("population", "rights_of", "Cora")
    assert ("games.change_variantlevel" in rights) == may_change
    assert {"games.view_variantlevel", "games.view_level"} <= set(rights)
    assert "games.change_level" not in rights


def test_a_club_keeps_its_members_pin_and_times_and_an_entered_puzzle_is_listed(tmp_path):
    folder = RELEASES[0].parent / "1.1.0"
    shutil.copy(folder / "site.sqlite3", tmp_path / "db.sqlite3")
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database, database:
        ((game, code),) = database.execute(
            "SELECT g.id, code FROM games_game g JOIN solves_attempt ON game_id = g.id "
            "WHERE clock_ms = 61234"
        )
        database.execute("UPDATE clubs_club SET pinned_id = ?", [game])
        database.execute("UPDATE solves_attempt SET source = 'own' WHERE clock_ms = 61234")
    site = Installation(tmp_path, SUDOKU_SECRET_KEY=held_in(folder)["secret_key"])
    site.command("migrate")
    club, brought = site.call("population", "pin_and_brought")
    assert (club["pinned"]["game"], brought) == (code, [code])
    times = [(one["username"], one["elapsed_ms"]) for one in club["pinned"]["times"]]
    assert times == [("Ada", 61234), ("小波", 75000)]


def test_an_unfinished_import_goes_on_without_losing_or_doubling_an_entry(new_site):
    new_site.call("unfinished_import", "make")
    new_site.call("unfinished_import", "finish")
