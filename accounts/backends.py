"""Loads the account behind a session."""

from django.contrib.auth.backends import ModelBackend

from accounts.models import User
from core.prepared import Prepared, Slot

# Brings the player along, since almost every request needs both.
_ACTIVE = Prepared(
    lambda: User.objects.select_related("player").filter(pk=Slot("id"), is_active=True)
)


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return _ACTIVE.first(id=user_id)
