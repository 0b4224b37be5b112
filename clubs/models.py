"""Clubs, and who is in them."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models import CODE_LENGTH, Game, new_code

MAX_NAME_LENGTH = 50
MAX_MEMBERS = 200
MAX_CLUBS = 30


def new_invitation() -> str:
    return secrets.token_hex(12)


class Club(models.Model):
    """A private circle of players. Exactly one of its members is its owner."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    refused_names = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Those that curators took from it."
    )
    invitation = models.CharField(
        max_length=24, unique=True, default=new_invitation, help_text="The secret in its link."
    )
    removed_ids = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Players who need a new invitation."
    )
    pinned = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def invitation_path(self) -> str:
        return reverse("club_invitation", args=[self.invitation])


class Membership(models.Model):
    """One account's place in one club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("joined_at", "pk")
        constraints = (
            models.UniqueConstraint(fields=["club", "player"], name="member_once"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(is_owner=True), name="one_owner_a_club"
            ),
        )

    def __str__(self) -> str:
        return f"player {self.player_id} in club {self.club_id}"

    @property
    def username(self) -> str:
        return self.player.public_name or str(self.player)
