"""Tells the host's faults from the site's own bugs, and names their cause in one line."""

from pathlib import Path

from django.db import Error, InterfaceError, OperationalError, connection, transaction

from core.deadlocks import is_deadlock
from sudokusite import data_folder, pooler

OUTAGES = (OperationalError, InterfaceError)
# Some hosted databases turn read-only when their disk is nearly full.
READ_ONLY_CODE = "25006"


def outage_behind(error: BaseException | None) -> BaseException | None:
    """The outage that this error is, or that it was raised in place of."""
    if is_deadlock(error):
        return None
    while error:
        if (
            isinstance(error, OUTAGES)
            or data_folder.is_disk_fault(error)
            or pooler.is_symptom(error)
            or getattr(error.__cause__, "sqlstate", None) == READ_ONLY_CODE
        ):
            return error
        error = error.__cause__ or error.__context__
    return None


def describe(error: BaseException) -> str:
    if isinstance(error, OSError):
        return data_folder.cannot_write(error.filename or "a file", error)
    said = " ".join(str(error).split()).rstrip(".")
    # SQLite calls several faults of the disk just "disk I/O error" or "unable to open".
    cause = pooler.ADVICE if pooler.is_symptom(error) else sqlite_problem()
    return f"The database failed: {said}. {cause}".strip()


def sqlite_problem() -> str:
    """Why the SQLite file cannot grow. Nothing if it can, or if the database is PostgreSQL."""
    if connection.vendor != "sqlite":
        return ""
    return data_folder.growth_problem(Path(connection.settings_dict["NAME"]))


def database_problem() -> str:
    """Why the database could not take a save now, or nothing. It changes and locks no row."""
    try:
        with connection.cursor() as cursor:
            # A real table, because SQLite answers `SELECT 1` without reading its file.
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        return _postgres_problem() if connection.vendor == "postgresql" else sqlite_problem()
    except Error as error:
        return describe(error)


def _postgres_problem() -> str:
    """A trial row would fit in an existing page. Rows that overflow `work_mem` need a new file."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = 64")
        cursor.execute(
            "SELECT current_setting('transaction_read_only'), count(*) "
            "FROM unnest(array_fill(repeat('x', 1024), ARRAY[%s::integer]))",
            [data_folder.ROOM_NEEDED // 1024],
        )
        read_only, _ = cursor.fetchone()
    return "The database is read-only." if read_only == "on" else ""
