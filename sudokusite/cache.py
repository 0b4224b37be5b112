"""Django's database cache, except that a write which fails raises its error.

Django's own answers False, which the limits on signing up and logging in take to mean that
another request holds their lock. On a full disk they would wait, and then say "Too many tries".
"""

import base64
import pickle
from datetime import UTC, datetime
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import connection
from django.utils import timezone

NEVER = datetime(9999, 1, 1, tzinfo=UTC)
SET = """
    INSERT INTO core_cache (cache_key, value, expires) VALUES (%s, %s, %s)
    ON CONFLICT (cache_key) DO UPDATE SET value = excluded.value, expires = excluded.expires
"""
ADD = SET + "WHERE core_cache.expires < %s"
TOUCH = "UPDATE core_cache SET expires = %s WHERE cache_key = %s"
CLEARED_AT_A_TIME = 500
CLEAR = """
    DELETE FROM core_cache WHERE expires < %s
    AND cache_key IN (SELECT cache_key FROM core_cache WHERE expires < %s LIMIT %s)
"""


def clear_expired_entries() -> int:
    """Deletes some, and returns how many. The keys of the log-in limits hold people's addresses."""
    now = _stored_time(timezone.now().timestamp())
    return _write(CLEAR, [now, now, CLEARED_AT_A_TIME])


class StrictDatabaseCache(DatabaseCache):
    """Each write is one statement, which cannot race. Housekeeping clears what has expired."""

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        _write(SET, self._row(key, value, timeout, version))

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        now = _stored_time(timezone.now().timestamp())
        return bool(_write(ADD, [*self._row(key, value, timeout, version), now]))

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        stored_key, _value, expires = self._row(key, None, timeout, version)
        return bool(_write(TOUCH, [expires, stored_key]))

    def _row(self, key: str, value: Any, timeout: Any, version: int | None) -> list[Any]:
        stored = base64.b64encode(pickle.dumps(value)).decode()
        expires = _stored_time(self.get_backend_timeout(timeout) or NEVER.timestamp())
        return [self.make_key(key, version), stored, expires]


def _stored_time(seconds: float) -> object:
    return connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(int(seconds), UTC))


def _write(statement: str, values: list[Any]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)
