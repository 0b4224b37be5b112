"""The names of a site's daily backups, and which of them are kept.

They are ordered by a number in the name, and only days and weeks that have a backup count. So
neither a wrong clock nor months without running can make them all look old.
"""

import logging
import re
from contextlib import suppress
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from django.db import connection

from sudokusite.backup import archive
from sudokusite.backup.archive import BackupError
from sudokusite.backup.identity import Identity
from sudokusite.backup.schema import Schema
from sudokusite.models import database_tag

DAYS_KEPT = 7
# This week and the five before, of which the oldest ended 29 to 35 days ago.
WEEKS_KEPT = 6
# Most of a site of twice as many may well delete their accounts, and expect to be forgotten.
FEW_PLAYERS = 25

logger = logging.getLogger(__name__)


class File(NamedTuple):
    number: int
    day: date
    path: Path


class Series:
    """The daily backups that this site has made from this database. Others may share the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._identity = Identity(Schema.of(connection), connection.alias)
        self.prefix = f"daily-{str(self._identity.site)[:4]}{database_tag()[:4]}"

    def next_path(self, day: date) -> Path:
        number = max((file.number for file in self._files()), default=0) + 1
        return self.folder / f"{self.prefix}-{number:04}-{day}.backup"

    def last_size(self) -> int:
        return next((file.path.stat().st_size for file in self._files()), 0)

    def prune(self) -> None:
        """To be called once the newest has been checked."""
        players = self._players_in_own_files()
        days: dict[date, File] = {}
        weeks: dict[tuple[int, int], File] = {}
        for file in players:
            days.setdefault(file.day, file)
            weeks.setdefault(file.day.isocalendar()[:2], file)
        kept = {*list(days.values())[:DAYS_KEPT], *list(weeks.values())[:WEEKS_KEPT]}
        # A site that was restored makes a second backup that day, which may hold less.
        kept.update(list(players)[:DAYS_KEPT])
        # A site that has lost most of its players may find out only months later.
        now = next(iter(players.values()), 0)
        for newer, file in pairwise(players):
            if players[file] > 2 * max(players[newer], now, FEW_PLAYERS):
                logger.warning("%s is kept, since most of its players have gone.", file.path)
                kept.add(file)
        for file in players.keys() - kept:
            try:
                file.path.unlink()
            except OSError as error:
                logger.warning("An old backup could not be deleted: %s", error)

    def _files(self) -> list[File]:
        """Newest first."""
        pattern = re.compile(rf"{self.prefix}-(\d+)-(\d{{4}}-\d\d-\d\d)\.backup")
        files = []
        for path in self.folder.iterdir():
            if name := pattern.fullmatch(path.name):
                with suppress(ValueError):  # No such day.
                    files.append(File(int(name[1]), date.fromisoformat(name[2]), path))
        return sorted(files, reverse=True)

    def _players_in_own_files(self) -> dict[File, int]:
        players = {}
        for file in self._files():
            with suppress(BackupError, OSError):  # What cannot be read is left to the host.
                if self._identity.owns(file.path):
                    players[file] = archive.read_header(file.path)["rows"]["accounts.player"]
        return players
