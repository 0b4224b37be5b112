"""Keeps the site working behind a connection pooler such as PgBouncer.

In transaction mode a pooler gives each transaction whichever server connection is free, so
nothing may be left on one: no prepared statement, no cursor and no session's lock.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

ADVICE = "Behind a pooler in transaction mode, set SUDOKU_DB_POOL_MODE=transaction."
# PostgreSQL's codes for a prepared statement or a cursor that is missing, is there already, or
# is given another statement's values.
SYMPTOMS = {"26000", "34000", "42P03", "42P05", "08P01"}


def notice_pooler(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """On each new connection. A pooler does not tell its mode, so the strictest is assumed.

    Waiting for an error would not do. Every client numbers its statements from 0, so one client
    can run another's statement and get no error at all.
    """
    if connection.vendor != "postgresql":
        return
    link = connection.connection
    with connection.wrap_database_errors:
        (server_process,) = link.execute("SELECT pg_backend_pid()").fetchone()
    # A pooler greets its clients with a process id that it has made up.
    if server_process != link.info.backend_pid:
        link.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True


def is_symptom(error: BaseException) -> bool:
    return getattr(error.__cause__, "sqlstate", None) in SYMPTOMS
