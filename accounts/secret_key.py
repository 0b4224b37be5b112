"""One key for all servers on a PostgreSQL database, or each would end the others' sessions."""

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


def offer_key(using: str, **_signal: object) -> None:
    """After migrating. The first to offer wins, so sessions that it restored stay valid."""
    connection = connections[using]
    if _keeps_key(connection):
        with connection.cursor() as cursor:
            cursor.execute(
                "INSERT INTO accounts_secret_key VALUES (1, %s) ON CONFLICT DO NOTHING",
                [settings.SECRET_KEY],
            )
        adopt_key(connection)


def adopt_key(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """On a process's first connection, so that commands sign as the servers do."""
    connection_created.disconnect(adopt_key)
    if _keeps_key(connection):
        with connection.cursor() as cursor:
            cursor.execute("SELECT secret FROM accounts_secret_key")
            if row := cursor.fetchone():
                settings.SECRET_KEY = row[0]


def _keeps_key(connection: BaseDatabaseWrapper) -> bool:
    if settings.SUDOKU_SECRET_KEY or connection.vendor != "postgresql":
        return False
    return "accounts_secret_key" in connection.introspection.table_names()
