"""The `restore` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from sudokusite.backup.archive import BackupError
from sudokusite.backup.load import restore


class Command(BaseCommand):
    help = "Load a backup into a database that has no players, replacing its games and levels."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file that `backup` wrote")

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        try:
            restored = restore(Path(name))
        except (BackupError, OSError) as error:
            raise _failure(name, str(error)) from error
        except DatabaseError as error:
            raise _failure(name, f"The database answered: {error}") from error
        except (LookupError, TypeError, ValueError, ValidationError) as error:
            # The checksum holds, so something other than `backup` wrote or edited the file.
            raise _failure(name, f"Its content does not fit its tables: {error!r}") from error
        self.stdout.write(
            f"Restored {restored.rows:,} rows, as they were at "
            f"{restored.created_at[:16].replace('T', ' ')} UTC."
        )


def _failure(name: str, cause: str) -> CommandError:
    return CommandError(f"Could not restore {name}. {cause}\nNothing was changed.")
