"""Loads the account behind a session."""

from django.contrib.auth.backends import ModelBackend

from accounts.models import Player, User
from core.sql import select_one

# Brings the player along, since almost every request needs both.
_ACTIVE = """
    accounts_user JOIN accounts_player ON user_id = accounts_user.id
    WHERE accounts_user.id = %s AND is_active
"""


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        row = select_one((User, Player), _ACTIVE, [user_id])
        if row is None:
            return None
        user: User = row[0]
        user.player = row[1]
        return user
