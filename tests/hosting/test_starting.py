"""Starting on a host that has something wrong: one line that names the cause, or it works."""

import os
import shutil
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from sudokusite import environment
from tests.parallel import at_once

pytestmark = pytest.mark.slow

PUZZLE = "000029301305007000020400000000070100050002000080000506047901000009000820500000900"
GRADE, SERVE = ("grade", "-"), ("serve", "--port", "0")


def only_line(result):
    assert result.returncode == 1, result.stdout
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(("fault", "cause"), [("fill", "is full"), ("make_read_only", "read-only")])
def test_a_disk_that_takes_nothing_is_named(disk, copy_site, command, fault, cause):
    used, new = copy_site(disk.folder / "used"), disk.folder / "new"
    new.mkdir()
    getattr(disk, fault)()
    assert cause in only_line(command(*GRADE, data_dir=new, given=PUZZLE))
    assert cause in only_line(command(*SERVE, data_dir=used))
    assert list(new.glob("secret_key")) == []
    assert command(*GRADE, data_dir=used, given=PUZZLE).returncode == 0


def test_a_disk_that_fills_with_the_static_files_is_named(disk, copy_site, command):
    folder = copy_site(disk.folder / "data")
    shutil.rmtree(folder / "static")
    (disk.folder / "reserve").write_bytes(bytes(600_000))
    disk.fill()
    (disk.folder / "reserve").unlink()
    assert "static: the disk is full" in only_line(command(*SERVE, data_dir=folder))


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes on folders")
def test_a_folder_that_this_user_may_not_write_is_named(command, tmp_path):
    (tmp_path / "data").mkdir(mode=0o500)
    # Root writes anywhere, unless it gives up that power.
    through = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if through and not shutil.which("setpriv"):
        pytest.skip("root gives up its power through setpriv, which is not installed")
    assert "read-only for this user" in only_line(command(*SERVE, through=through))


@pytest.mark.parametrize("content", [b"", b" \n", bytes(8), b"\x81\xff\x00\x9d"])
def test_a_damaged_key_is_replaced_once_and_logged(tmp_path, caplog, content):
    (tmp_path / "secret_key").write_bytes(content)
    (key,) = set(at_once(lambda: environment.secret_key(tmp_path)))
    assert len(key) >= 50
    assert (tmp_path / "secret_key").read_text() == key
    assert caplog.text.count("has been replaced") == 1


def test_a_replaced_key_is_told_apart_from_a_commands_output(command, tmp_path):
    (tmp_path / "secret_key").touch()
    result = command(*GRADE, "--json", data_dir=tmp_path, given=PUZZLE)
    assert (result.returncode, result.stdout[0]) == (0, "{")
    assert "secret_key was empty or damaged" in result.stderr


@pytest.mark.parametrize(("key", "warned"), [("short", True), ("two\nlines" * 8, False)])
def test_a_hosts_own_key_is_kept(tmp_path, caplog, key, warned):
    (tmp_path / "secret_key").write_text(f"{key}\n")
    assert environment.secret_key(tmp_path) == key
    assert ("short enough to guess" in caplog.text) == warned


def test_a_key_that_cannot_be_read_is_named_and_left_alone(tmp_path):
    (tmp_path / "secret_key").mkdir()
    with pytest.raises(ImproperlyConfigured, match=r"Cannot read .*secret_key"):
        environment.secret_key(tmp_path)


@pytest.mark.needs("unshare")
@pytest.mark.parametrize("variable", ["SUDOKU_TIME_ZONE", "TZ"])
def test_an_old_zone_name_works_where_the_system_lacks_it(command, variable):
    # Only this command sees the folder of old names as empty.
    hide = 'old=/usr/share/zoneinfo/US; [ ! -d $old ] || mount -t tmpfs tmpfs $old && exec "$@"'
    through = ["unshare", "--map-root-user", "--mount", "sh", "-c", hide, "sh"]
    if subprocess.run([*through, "true"], capture_output=True, check=False).returncode:
        pytest.skip("this user may not have mounts of their own")
    result = command("diffsettings", through=through, **{variable: "US/Eastern"})
    assert "TIME_ZONE = 'America/New_York'" in result.stdout, result.stderr


def test_a_new_zone_name_works_on_an_old_system_and_a_missing_zone_is_named(monkeypatch, tmp_path):
    (tmp_path / "Europe").mkdir()
    (tmp_path / "Europe" / "Kiev").touch()
    monkeypatch.setattr(environment, "SYSTEM_ZONES", tmp_path)
    monkeypatch.setenv("SUDOKU_TIME_ZONE", "Europe/Kyiv")
    assert environment.time_zone() == "Europe/Kiev"
    monkeypatch.setenv("SUDOKU_TIME_ZONE", "US/Eastern")
    with pytest.raises(ImproperlyConfigured, match="no time zone US/Eastern"):
        environment.time_zone()
