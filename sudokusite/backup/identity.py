"""Tells this site's backups from those of any other, such as the one that it was before a loss."""

from datetime import datetime
from pathlib import Path

from sudokusite.backup import archive
from sudokusite.backup.archive import BackupError
from sudokusite.backup.schema import Schema

# No two sites have a row of these with the same id, made in the same microsecond.
DATED_TABLES = ("accounts.player", "games.game")


class Identity:
    """What marks the site in a database, under any release's schema."""

    def __init__(self, schema: Schema, alias: str) -> None:
        tables = {name: model._base_manager.using(alias) for name, model in schema.models.items()}
        site = tables.get("sudokusite.installation")
        uuid = None if site is None else site.values_list("uuid", flat=True).first()
        self.site = str(uuid) if uuid else None
        self._players = tables["accounts.player"].count() if "accounts.player" in tables else 0
        # Ids rise, so if any row of a backup is still here, the oldest one here is in it.
        self._oldest = {
            name: tables[name].order_by("pk").values_list("pk", "created_at").first()
            for name in DATED_TABLES
            if name in tables
        }

    def owns(self, backup: Path) -> bool:
        """Before release 2.0.0 a backup named no site, so a row that both hold must tell."""
        header = archive.read_header(backup)
        if site := header.get("site"):
            return bool(site == self.site)
        if not any(header.get("rows", {}).get(name) for name in DATED_TABLES):
            return True  # It has nothing to lose.
        oldest, columns = None, []
        for entry in archive.read(backup):
            if isinstance(entry, dict):
                oldest, columns = self._oldest.get(entry["table"]), entry["columns"]
            elif oldest:
                row = dict(zip(columns, entry, strict=True))
                if (row["id"], datetime.fromisoformat(row["created_at"])) == oldest:
                    return True
        return False

    def require_replaceable(self, path: Path) -> None:
        """A backup may overwrite only an empty file or one of the same site."""
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            return
        if not (path.is_file() and archive.is_backup(path)):
            raise BackupError("It exists and is not a backup. Choose another name.")
        header = archive.read_header(path)
        players = header.get("rows", {}).get("accounts.player", 0)
        # A site that was restored from an older backup shares rows with this one, but has less.
        may_hold_more = not header.get("site") and players > self._players
        if may_hold_more or not self.owns(path):
            whose = "is of another site" if header.get("site") else "may be of another site"
            raise BackupError(
                f"The backup in it {whose}. Players there: {players:,}. If this site has lost its "
                "data, restore that backup. Otherwise check SUDOKU_DATA_DIR and DATABASE_URL, or "
                "choose another name."
            )
