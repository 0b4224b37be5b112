import json
import shutil
from pathlib import Path

import pytest

from tests.backup.sites import Installation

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


@each_release
def test_a_releases_backup_opens_and_its_players_play_on(new_site, release):
    new_site.command("restore", release / "site.backup")
    new_site.call("population", "revisit", held_in(release))


@each_release
def test_a_releases_database_opens_and_its_players_play_on(tmp_path, release):
    held = held_in(release)
    shutil.copy(release / "site.sqlite3", tmp_path / "db.sqlite3")
    site = Installation(tmp_path, SUDOKU_SECRET_KEY=held["secret_key"])
    site.command("migrate")
    site.call("population", "revisit", held)
