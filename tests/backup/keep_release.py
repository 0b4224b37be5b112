"""Keeps a synthetic site of this release for later ones to open.

Run `python -m tests.backup.keep_release` once for each release, and commit the new folder.
"""

import json
import sqlite3
import subprocess
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from tests.backup.device import kept_by_a_browser
from tests.backup.sites import Installation
from tests.servers import ROOT

SECRET_KEY = "synthetic: this key signs only the sessions of a test fixture"


def keep(folder):
    with tempfile.TemporaryDirectory() as scratch:
        site = Installation(Path(scratch), SUDOKU_SECRET_KEY=SECRET_KEY)
        site.command("migrate")
        held = site.call("population", "populate") | {"secret_key": SECRET_KEY}
        folder.mkdir(parents=True)  # An earlier release's files are never made again.
        (folder / "held.json").write_text(json.dumps(held, indent=2) + "\n", encoding="utf-8")
        site.command("backup", folder / "site.backup")
        with closing(sqlite3.connect(site.folder / "db.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "site.sqlite3")])
    save = subprocess.check_output(["node", ROOT / "tests" / "js" / "local-save.js"])
    (folder / "local-save.json").write_bytes(save)
    shelf = json.dumps(kept_by_a_browser(), indent=2, sort_keys=True)
    (folder / "shelf.json").write_text(shelf + "\n", encoding="utf-8")


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    keep(Path(__file__).parent / "releases" / project["version"])
