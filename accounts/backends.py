"""Loads the account behind a session."""

from django.contrib.auth.backends import ModelBackend

from accounts.models import User


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        """Brings the player along, since almost every request needs both."""
        try:
            return User.objects.select_related("player").get(pk=user_id, is_active=True)
        except User.DoesNotExist:
            return None
