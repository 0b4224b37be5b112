"""Small disks and commands, for trying a host's faults for real."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.hosting.disks import Disk
from tests.prepared_data import prepared_environment
from tests.servers import SUDOKUSITE, Site, site_environment


@pytest.fixture
def disk():
    """A disk of 64 MB in memory. Ask for it before any server that uses it."""
    if sys.platform != "linux" or not shutil.which("mount"):
        pytest.skip("a small disk is made as a tmpfs, which needs Linux and its `mount`")
    # Not in `tmp_path`, which PostgreSQL's user may not enter.
    folder = Path(tempfile.mkdtemp(prefix="sudokusite-disk-"))
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        folder.rmdir()
        pytest.skip("this user may not mount a tmpfs")
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)
    folder.rmdir()


@pytest.fixture
def command(tmp_path):
    """Run a command of the site to its end, perhaps `through` a program that confines it."""

    def run(*arguments, data_dir=tmp_path / "data", through=(), given="", **settings):
        return subprocess.run(
            [*through, *SUDOKUSITE, *arguments],
            env=site_environment(data_dir, **settings),
            input=given,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated") / "data"
    site = Site(prepared_environment(folder), folder / "serve.log")
    site.wait_until_ready().stop()
    return folder


@pytest.fixture
def copy_site(migrated_folder):
    """Put a site that has run once in this folder, which is quicker than preparing another."""
    return lambda folder: shutil.copytree(migrated_folder, folder)
