"""Django's database sessions, read with a query that is built once."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from core.prepared import Prepared, Slot

_LIVE = Prepared(
    lambda: Session.objects.filter(
        session_key=Slot("key", CharField), expire_date__gt=Slot("now", DateTimeField)
    ).values_list("session_data", flat=True)
)


# The class's name salts the signature, so it must stay Django's.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        # PostgreSQL fails on a NUL, which a cookie can spell.
        signed = _LIVE.first(key=key, now=timezone.now()) if key.isalnum() else None
        if signed is None:
            self._session_key = None  # So that a save makes a new key, not one the sender chose.
            return {}
        return self.decode(signed)
