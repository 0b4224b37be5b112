"""The data folder: what the site may delete in it, and who may read it."""

import json
import os
import shutil
from pathlib import Path

import pytest

from sudokusite import environment
from tests.servers import ROOT

HOSTS_FILES = ["notes.txt", "icon.svg", "css/base.css", "logo.0123456789ab.png", "sudokusite/a.txt"]
COLLECTED_EARLIER = {
    "css/base.css": "css/base.0123456789ab.css",
    "js/a/b.js": "js/a/b.0123456789ab.js",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o644)
    return path


def test_an_upgrade_leaves_the_hosts_files_and_makes_the_sites_private(start_site, tmp_path):
    folder, static = tmp_path / "data", tmp_path / "data" / "static"
    hosts = [write(static / name, "The host's") for name in HOSTS_FILES]
    write(folder / "secret_key", "k" * 50)
    write(static / "staticfiles.json", json.dumps({"paths": COLLECTED_EARLIER}))
    for name in ("sources.digest", *COLLECTED_EARLIER.values(), "sudokusite/a.0123456789ab.js.gz"):
        write(static / name, "The site's")
    shutil.copy(ROOT / "tests/backup/releases/1.1.0/site.sqlite3", folder / "db.sqlite3")
    (folder / "db.sqlite3").chmod(0o644)
    for each in (folder, static):
        each.chmod(0o755)

    assert start_site(first_start=True).wait_until_ready().get("/").status == 200
    assert {path.read_text() for path in hosts} == {"The host's"}
    files = {path for path in folder.rglob("*") if path.is_file()} - set(hosts)
    assert [path for path in files if path.read_bytes() == b"The site's"] == []
    assert len(list(folder.glob("backups/*.backup"))) == 1
    if os.name == "posix":
        assert [path for path in files if path.stat().st_mode & 0o077] == []
        assert [path.stat().st_mode & 0o777 for path in (folder, static)] == [0o755] * 2


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
@pytest.mark.parametrize(
    ("hosts", "left_open"),
    [
        ("", []),
        ("notes.txt", ["."]),
        ("static/logo.png", [".", "static"]),
        ("backups/mine.tar", [".", "backups"]),
    ],
)
def test_only_a_folder_with_none_of_the_hosts_files_is_closed(tmp_path, hosts, left_open):
    own = ["secret_key", "backups/before-upgrade-1.backup", "static/sudokusite/base.css", hosts]
    for name in filter(None, own):
        write(tmp_path / name, "").parent.chmod(0o755)
    folders = [".", "backups", "static"]
    for name in folders:
        (tmp_path / name).chmod(0o755)
    environment.keep_private(tmp_path, {"ENGINE": "django.db.backends.postgresql"})
    assert [name for name in folders if (tmp_path / name).stat().st_mode & 0o077] == left_open


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_a_shared_folder_stays_open_and_a_database_elsewhere_does_not(tmp_path):
    shared, database = tmp_path / "shared", write(tmp_path / "site.db", "")
    shared.mkdir()
    shared.chmod(0o1777)
    environment.keep_private(shared, {"ENGINE": "django.db.backends.sqlite3", "NAME": database})
    assert [path.stat().st_mode & 0o777 for path in (shared, database)] == [0o777, 0o600]


@pytest.mark.parametrize(("value", "name"), [("", "backups"), ("OFF", None), ("kept", "kept")])
def test_backups_go_to_the_data_folder_unless_the_host_says_otherwise(monkeypatch, value, name):
    monkeypatch.setenv("SUDOKU_BACKUPS", value)
    assert environment.backups_dir(Path.cwd()) == (name and Path.cwd() / name)


@pytest.mark.slow
def test_the_version_is_the_sites_and_needs_no_data_folder(command, tmp_path):
    name, number = command("--version").stdout.split()
    assert name == "sudokusite"
    assert f'\nversion = "{number}"' in (ROOT / "pyproject.toml").read_text()
    assert not (tmp_path / "data").exists()
