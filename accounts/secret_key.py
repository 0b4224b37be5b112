"""One key for all servers on a PostgreSQL database, or each would end the others' sessions."""

from django.conf import settings
from django.db import connection


def share_secret_key() -> None:
    """The first server offers its own key, so sessions that were restored with it stay valid."""
    if settings.SUDOKU_SECRET_KEY or connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO accounts_secret_key VALUES (1, %s) ON CONFLICT DO NOTHING",
            [settings.SECRET_KEY],
        )
        cursor.execute("SELECT secret FROM accounts_secret_key")
        settings.SECRET_KEY = cursor.fetchone()[0]
