"""Whole sites, each with its own data folder and secret key, driven from the command line."""

import json
import subprocess
import sys

from tests.servers import ROOT, SUDOKUSITE, site_environment


class Installation:
    def __init__(self, folder, **settings):
        self.folder = folder
        settings |= {"SUDOKU_MIN_MS_PER_CELL": "0", "SUDOKU_TIME_ZONE": "UTC"}
        self.environment = site_environment(folder, **settings)

    def command(self, *arguments):
        return self._run([*SUDOKUSITE, *arguments])

    def call(self, module, function, *arguments):
        """Runs a function of `tests.backup.<module>` as a server would, with JSON in and out."""
        program = (
            "from sudokusite.server import memory; memory.collect_rarely();"
            "import django.db, json, sys; django.setup();"
            "django.db.connection.ensure_connection();"
            f"from tests.backup.{module} import {function};"
            f"print(json.dumps({function}(*json.load(sys.stdin))))"
        )
        return json.loads(self._run([sys.executable, "-c", program], json.dumps(arguments)))

    def _run(self, command, given=""):
        environment = self.environment | {"DJANGO_SETTINGS_MODULE": "sudokusite.settings"}
        result = subprocess.run(
            command,
            input=given,
            env=environment,
            cwd=ROOT,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout
