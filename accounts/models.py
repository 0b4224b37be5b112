"""Accounts, and the players who may own one."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    pass


class Player(models.Model):
    """Someone who plays: a guest, or the owner of an account."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    last_visit = models.DateField(default=timezone.localdate)
    off_leaderboards = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.user.username if self.user else f"guest {self.pk}"

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def is_listed(self) -> bool:
        """Whether others see this player on leaderboards."""
        return not self.is_guest and not self.off_leaderboards

    def lock(self) -> None:
        """Queues this transaction behind the player's others, and rereads the row."""
        self.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
