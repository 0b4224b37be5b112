"""A site that is migrated and collected once, for tests whose point is not its first start."""

import atexit
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.servers import SUDOKUSITE, site_environment


def prepared_environment(data_dir, **settings):
    """Like `site_environment`, but a folder that is not there yet starts as a copy."""
    if not data_dir.exists():
        shutil.copytree(_made_by("collectstatic") / "static", data_dir / "static")
        if not settings.get("DATABASE_URL"):
            for file in _made_by("migrate").glob("db.sqlite3*"):
                shutil.copy(file, data_dir)
    return site_environment(data_dir, **settings)


@cache
def _made_by(command):
    folder = Path(tempfile.mkdtemp(prefix="sudokusite-template-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    arguments = [*SUDOKUSITE, command, "--no-input", "-v0"]
    subprocess.run(arguments, env=site_environment(folder), check=True)
    return folder
