"""Carries log-ins to a site with another secret key, so that the key stays out of backups."""

from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.core import signing

from accounts.models import User
from accounts.sessions import SessionStore

SESSIONS = "sessions.session"
KEY_COLUMN = "session_key"
SIGNED_COLUMN = "session_data"


class Sessions:
    def __init__(self, apps: Apps, alias: str) -> None:
        self._apps, self._alias = apps, alias
        self._store = SessionStore()

    def contents(self, signed: str) -> dict[str, Any] | None:
        """With `True` for the proof of a log-in, unless a new password has ended it."""
        data = self._open(signed)
        if data is None:
            # A guest needs no secret key. A log-in can be proved only with the one that signed it.
            data = self._store.decode(signed)
            return None if SESSION_KEY in data else data
        if SESSION_KEY in data and data.get(HASH_SESSION_KEY, "") == self._proof(data):
            data[HASH_SESSION_KEY] = True
        return data

    def signed_here(self, signed: str, contents: dict[str, Any] | None) -> str:
        if contents is None or self._open(signed) is not None:
            return signed
        if contents.get(HASH_SESSION_KEY) is True:
            contents = contents | {HASH_SESSION_KEY: self._proof(contents)}
        return self._store.encode(contents)

    def _open(self, signed: str) -> dict[str, Any] | None:
        try:
            data: dict[str, Any] = signing.loads(signed, salt=self._store.key_salt)
        except signing.BadSignature:
            return None
        return data

    def _proof(self, data: dict[str, Any]) -> str | None:
        users = self._apps.get_model(settings.AUTH_USER_MODEL)._base_manager.using(self._alias)
        password = users.filter(pk=data[SESSION_KEY]).values_list("password", flat=True).first()
        return None if password is None else User(password=password).get_session_auth_hash()
