"""Django's database cache, except that a write which fails raises its error.

Django's own answers False, which the limits on signing up and logging in take to mean that
another request holds their lock. On a full disk they would wait, and then say "Too many tries".
"""

import base64
import pickle
from datetime import UTC, datetime
from typing import Any

from django.core.cache.backends.db import DatabaseCache
from django.db import connection
from django.utils import timezone

NEVER = datetime(9999, 1, 1, tzinfo=UTC)
SET = """
    INSERT INTO {table} (cache_key, value, expires) VALUES (%s, %s, %s)
    ON CONFLICT (cache_key) DO UPDATE SET value = excluded.value, expires = excluded.expires
"""
ADD = SET + "WHERE {table}.expires < %s"
TOUCH = "UPDATE {table} SET expires = %s WHERE cache_key = %s"
CLEARED_AT_A_TIME = 500
CLEAR = """
    DELETE FROM core_cache WHERE expires < %s
    AND cache_key IN (SELECT cache_key FROM core_cache WHERE expires < %s LIMIT %s)
"""


def clear_expired_entries() -> int:
    """Deletes some, and returns how many. The keys of the log-in limits hold people's addresses."""
    now = connection.ops.adapt_datetimefield_value(timezone.now().replace(microsecond=0))
    with connection.cursor() as cursor:
        cursor.execute(CLEAR, [now, now, CLEARED_AT_A_TIME])
        return int(cursor.rowcount)


class StrictDatabaseCache(DatabaseCache):
    # These are private: see "Private names of libraries" in CONTRIBUTING.md.
    _table: str
    _max_entries: int
    _cull: Any

    def _base_set(self, mode: str, key: str, value: object, timeout: Any) -> bool:
        """Does the work of `set`, `add` and `touch`, each in one statement that cannot race."""
        now = timezone.now().replace(microsecond=0)
        ends = self.get_backend_timeout(timeout)
        expiry = NEVER if ends is None else datetime.fromtimestamp(int(ends), UTC)
        adapt = connection.ops.adapt_datetimefield_value
        stored = base64.b64encode(pickle.dumps(value, self.pickle_protocol)).decode()
        statement, values = {
            "set": (SET, [key, stored, adapt(expiry)]),
            "add": (ADD, [key, stored, adapt(expiry), adapt(now)]),
            "touch": (TOUCH, [adapt(expiry), key]),
        }[mode]
        table = connection.ops.quote_name(self._table)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT COUNT(*) FROM {table}")
            (entries,) = cursor.fetchone()
            if entries > self._max_entries:
                self._cull(connection.alias, cursor, now, entries)
            cursor.execute(statement.format(table=table), values)
            return bool(cursor.rowcount)
