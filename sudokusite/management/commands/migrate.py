"""Django's `migrate`, through which every upgrade goes, with a backup first."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from sudokusite.backup.archive import BackupError
from sudokusite.backup.upgrades import back_up_before_upgrade, require_known_database


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # `--prune` only forgets unknown migrations, such as those of an app that was removed.
        if not options["prune"]:
            require_known_database()
            loader = MigrationLoader(connection)
            applied = loader.applied_migrations
            # A named migration may lie behind, and going back to it drops data.
            may_change = options["migration_name"] or set(loader.graph.nodes) - set(applied)
            only_looks = options["plan"] or options["check_unapplied"]
            if applied and may_change and not only_looks and settings.SUDOKU_BACKUPS:
                self._back_up(settings.SUDOKU_BACKUPS)
        super().handle(*args, **options)

    def _back_up(self, folder: Path) -> None:
        try:
            path = back_up_before_upgrade(folder)
        except BackupError as error:
            raise CommandError(
                f"The database was not upgraded, because it could not be backed up first. {error} "
                "SUDOKU_BACKUPS chooses the folder, or is `off` if you have made your own backup."
            ) from error
        # Any command may upgrade, and its standard output may be a file of games.
        self.stderr.write(f"Before upgrading, the data was backed up to {path}", self.style.SUCCESS)
