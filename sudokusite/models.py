"""What tells this site from any other, and how its daily backups are going."""

import hashlib
import os
from datetime import timedelta
from uuid import uuid4

from django.db import connection, models
from django.utils import timezone

# A try that has given no sign of life for this long has died with its worker.
LONGEST_SILENCE = timedelta(minutes=5)
# A day, and time for the next backup to be written.
OVERDUE_AFTER = timedelta(hours=36)


class Installation(models.Model):
    """One row, made by the first migration. Backups carry it, and all servers share it."""

    uuid = models.UUIDField(default=uuid4)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.uuid)


class DailyBackup(models.Model):
    """One row: the last good backup, and the latest try, which is also a worker's claim."""

    class Cause(models.TextChoices):
        NO_ROOM = "no_room"
        FOLDER = "folder"
        DATABASE = "database"
        DAMAGED = "damaged"
        STOPPED = "stopped"

    made_at = models.DateTimeField(null=True)
    size = models.PositiveBigIntegerField(default=0)
    server = models.TextField(default="")
    path = models.TextField(default="")

    tried_at = models.DateTimeField(null=True, help_text="The latest try's last sign of life.")
    tried_by = models.TextField(default="")
    running = models.BooleanField(default=False)
    failure = models.JSONField(default=dict, help_text="Its `cause`, a `detail`, and any sizes.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.path

    def tried_within(self, period: timedelta) -> bool:
        """In either direction, so that a time from a wrong clock holds nothing up."""
        return self.tried_at is not None and abs(timezone.now() - self.tried_at) < period

    @property
    def is_under_way(self) -> bool:
        return self.running and self.tried_within(LONGEST_SILENCE)

    @property
    def last_failure(self) -> dict[str, str | int]:
        """Empty unless the last try that has ended failed."""
        has_died = self.running and not self.is_under_way
        return {"cause": self.Cause.STOPPED} if has_died else self.failure

    @property
    def is_overdue(self) -> bool:
        return self.made_at is not None and timezone.now() - self.made_at > OVERDUE_AFTER


def database_tag() -> str:
    """A few letters that tell a copy of the data from the original, by where each is kept."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        # Servers may reach one database by different addresses, or by a pooler's name for it.
        with connection.cursor() as cursor:
            cursor.execute("SELECT oid FROM pg_database WHERE datname = current_database()")
            (name,) = cursor.fetchone()
    return hashlib.sha256(os.fsencode(str(name))).hexdigest()[:8]
