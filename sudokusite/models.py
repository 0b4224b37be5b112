"""What tells this site from any other."""

import hashlib
import os
from uuid import uuid4

from django.db import connection, models


class Installation(models.Model):
    """One row, made by the first migration. Backups carry it, and all servers share it."""

    uuid = models.UUIDField(default=uuid4)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.uuid)


def database_tag() -> str:
    """A few letters that tell a copy of the data from the original, by where each is kept."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        # Servers may reach one database by different addresses, or by a pooler's name for it.
        with connection.cursor() as cursor:
            cursor.execute("SELECT oid FROM pg_database WHERE datname = current_database()")
            (name,) = cursor.fetchone()
    return hashlib.sha256(os.fsencode(str(name))).hexdigest()[:8]
