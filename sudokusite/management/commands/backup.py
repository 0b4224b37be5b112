"""The `backup` command."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from sudokusite.backup.archive import BackupError
from sudokusite.backup.dump import back_up


class Command(BaseCommand):
    help = "Write all the site's data to one file. People can go on playing meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, or an earlier backup of this site to replace")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        try:
            written = back_up(Path(name).resolve())
        except OSError as error:
            raise CommandError(f"Could not back up to {name}. {error.strerror}.") from error
        except (BackupError, DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Could not back up to {name}. {error}") from error
        self.stdout.write(f"Backed up {written.rows:,} rows to {name}.")
        if written.foreign_sessions:
            self.stderr.write(
                f"Log-ins made under another secret key: {written.foreign_sessions:,}. They will "
                "work only with that key. Use the server's SUDOKU_SECRET_KEY and SUDOKU_DATA_DIR.",
                self.style.WARNING,
            )
