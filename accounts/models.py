"""Accounts, and the players who may own one."""

from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME_LENGTH, name_key, validate_name
from core.prepared import Prepared, Slot
from core.refusals import NotAuthenticated

NAME_TAKEN = _("That name is taken. Try another.")


class Users(UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """An account. Saving a new one also makes its player."""

    username = models.CharField(
        _("name"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(unique=True, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, **options: Any) -> None:
        self.name_key = name_key(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        if not self._state.adding:
            super().save(**options)
            return
        with transaction.atomic():
            super().save(**options)
            Player.objects.create(user=self)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username or "").exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})


class Player(models.Model):
    """Someone who plays: a guest, or the owner of an account."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    created_at = models.DateTimeField(default=timezone.now)
    last_visit = models.DateField(default=timezone.localdate)
    preferences = models.JSONField(default=dict, blank=True)
    private = models.BooleanField(default=False)
    off_leaderboards = models.BooleanField(default=False)
    # A curator vouches for their speed, so only the minimum time for each blank holds their solves.
    trusted = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    must_rename = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["last_visit"], condition=models.Q(user=None), name="idle_guests")
        ]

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
        """Queues this transaction behind the player's others, and rereads `off_leaderboards`."""
        off_leaderboards = _LOCK.first(player=self.pk)
        if off_leaderboards is None:
            # Another request has just deleted the account, or moved the guest's games.
            raise NotAuthenticated
        self.off_leaderboards = off_leaderboards


_LOCK: Prepared[bool] = Prepared(
    lambda: (
        Player.objects.select_for_update(no_key=True)
        .filter(pk=Slot("player"))
        .values_list("off_leaderboards", flat=True)
    )
)
