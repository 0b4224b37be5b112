"""Keeps the site working behind a connection pooler such as PgBouncer.

In transaction mode a pooler gives each transaction whichever server connection is free, so
nothing may be left on one: no prepared statement, no cursor and no session's lock.
"""

import logging
from functools import cache

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper

ADVICE = "Behind a pooler in transaction mode, set SUDOKU_DB_POOL_MODE=transaction."
# PostgreSQL's codes for a prepared statement or a cursor that is missing, is there already, or
# is given another statement's values.
SYMPTOMS = {"26000", "34000", "42P03", "42P05", "08P01"}

logger = logging.getLogger(__name__)


def notice_pooler(connection: BaseDatabaseWrapper, **_signal: object) -> None:
    """On each new connection, unless the host has said which mode applies.

    Waiting for an error would not do. Every client numbers its statements from 0, so one client
    can run another's statement and get no error at all.
    """
    if connection.vendor != "postgresql" or settings.SUDOKU_DB_POOL_MODE:
        return
    link = connection.connection
    with connection.wrap_database_errors:
        (server_process,) = link.execute("SELECT pg_backend_pid()").fetchone()
    # A pooler greets its clients with a process id that it has made up.
    if server_process != link.info.backend_pid:
        link.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
        _warn_once()


def is_symptom(error: BaseException) -> bool:
    return getattr(error.__cause__, "sqlstate", None) in SYMPTOMS


@cache
def _warn_once() -> None:
    logger.warning(
        "The database is behind a pooler, so prepared statements are off. Set "
        "SUDOKU_DB_POOL_MODE=transaction to confirm that, or =session if the pooler is in "
        "session mode."
    )
