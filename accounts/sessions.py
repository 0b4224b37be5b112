"""Django's database sessions, stored under hashed keys, and never losing the browser's guest."""

import hashlib
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.contrib.sessions.models import Session
from django.core.signing import Signer
from django.db import connection
from django.utils import timezone
from django.utils.encoding import force_str

from accounts.players import GUEST_KEY
from core.sql import select_one

HASH_PREFIX = "sha256:"
KEY_COLUMN_LENGTH = 40


def hash_key(key: str) -> str:
    """What the database holds for a cookie. Keys are random, so the hash needs no salt."""
    return (HASH_PREFIX + hashlib.sha256(key.encode()).hexdigest())[:KEY_COLUMN_LENGTH]


def live_key_among(keys: list[str]) -> str | None:
    """Of several, the one whose session was saved last."""
    if not keys:  # As on every call with a token, and building the query is not free.
        return None
    by_hash = {hash_key(key): key for key in keys}
    live = Session.objects.filter(pk__in=by_hash, expire_date__gt=timezone.now())
    latest = live.order_by("expire_date").last()
    return by_hash[latest.pk] if latest else None


# The class's name salts the signature, so it must stay Django's.
class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # Real keys are letters and digits, so the hashes that the database holds open nothing.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        live = "django_session WHERE session_key = %s AND expire_date > %s"
        row = select_one((Session,), live, [hash_key(self.session_key or ""), now])
        if row is None:
            # It finds nothing either, and drops the key, so that no save uses one the sender chose.
            return super().load()
        return self.decode(row[0].session_data)

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        """Whichever secret key signed the data, so that a new key costs no guest their games.

        Only the site writes these rows. A log-in still ends: it holds a hash made with the key.
        """
        unsigned = force_str(session_data).rpartition(":")[0]
        return super().decode(Signer(salt=self.key_salt).sign(unsigned))

    def exists(self, session_key: str) -> bool:
        return super().exists(hash_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        row = super().create_model_instance(data)
        row.session_key = hash_key(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(hash_key(key))

    def flush(self) -> None:
        """However a log-in ends, the browser goes back to the guest whose games were left."""
        guest_id = self.get(GUEST_KEY)
        if guest_id is None:
            super().flush()
            return
        self.clear()
        self[GUEST_KEY] = guest_id
        self.cycle_key()

    def cycle_key(self) -> None:
        """The old key still leads to the guest alone, in case the new one never arrives."""
        old_key, guest_id = self.session_key, self.get(GUEST_KEY)
        if guest_id is None:
            super().cycle_key()
            return
        self.create()
        old = Session.objects.filter(pk=hash_key(old_key or ""))
        old.update(session_data=self.encode({GUEST_KEY: guest_id}))
