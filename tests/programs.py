"""Where the outside programs that some tests use are installed."""

import os
import shutil
from pathlib import Path

CHROMIUM_NAMES = (
    "chromium-headless-shell",  # The same engine with no window, and much quicker to open a page.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_program(name):
    """Return the program's path, or None. "postgresql" stands for the server's `pg_ctl`."""
    return next(filter(None, map(shutil.which, _candidates(name))), None)


def _candidates(name):
    if name == "chromium":
        chosen = os.environ.get("SUDOKU_CHROMIUM")
        return [chosen] if chosen else CHROMIUM_NAMES
    if name == "postgresql":
        # Debian keeps the server's programs off the PATH.
        return ["pg_ctl", *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)]
    # Servers such as nginx and pgbouncer are off an ordinary user's PATH.
    return [name, f"/usr/sbin/{name}", f"/usr/local/sbin/{name}"]
