"""Django's database sessions, which here never lose the browser's guest."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from accounts.players import GUEST_KEY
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
        Session.objects.filter(pk=old_key).update(session_data=self.encode({GUEST_KEY: guest_id}))
