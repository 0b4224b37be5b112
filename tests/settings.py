"""The site's settings, on data of their own."""

import atexit
import os
import shutil
import tempfile

scratch = tempfile.mkdtemp(prefix="sudokusite-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
for name in [name for name in os.environ if name.startswith("SUDOKU_")]:
    if name != "SUDOKU_CHROMIUM":
        del os.environ[name]
# With this set, every server and command that a test starts would compile the site anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.update(SUDOKU_DATA_DIR=scratch, SUDOKU_MIN_MS_PER_CELL="0", SUDOKU_TIME_ZONE="UTC")

from sudokusite.settings import *  # noqa: E402, F403
from sudokusite.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because the in-memory database fails under threads.
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# The live server's threads would each keep a connection open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
