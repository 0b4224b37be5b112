"""Clubs and classes, who is in them, and the puzzles that they are given or post."""

import secrets
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from game_collections.models import Collection
from games.models import CODE_LENGTH, Game, new_code
from solves.models import Attempt

MAX_NAME_LENGTH = 50
MAX_MEMBERS = 200
MAX_CLUBS = 30
MAX_TEACHERS = 2


def new_invitation() -> str:
    return secrets.token_hex(12)


class Club(models.Model):
    """A private circle of players. Exactly one of its members is its owner."""

    class Kind(models.TextChoices):
        CLUB = "club"
        # Its members are pupils, whose accounts it makes, and their teachers.
        CLASS = "class"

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
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.CLUB, db_default=Kind.CLUB)
    times_shown = models.BooleanField(
        default=False, db_default=False, help_text="Whether pupils see each other’s times."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        permissions = (("make_class", "Can make a class while sign-up is closed"),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def is_class(self) -> bool:
        return self.kind == Club.Kind.CLASS

    @cached_property
    def pinned(self) -> Game | None:
        pin = self.assignments.exclude(game=None).select_related("game").first()
        return pin.game if pin else None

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
        return self.player.pupil_name or self.player.public_name or str(self.player)

    @property
    def is_teacher(self) -> bool:
        return self.club.is_class and not self.player.is_pupil

    @property
    def is_leader(self) -> bool:
        """Whether they set the club's work and hold its contests."""
        return self.is_owner or self.is_teacher


class Assignment(models.Model):
    """What a club is asked to play: a collection, or in the simplest case one pinned game."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    due = models.DateField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = (
            models.CheckConstraint(
                condition=Q(collection=None, game__isnull=False)
                | Q(collection__isnull=False, game=None),
                name="collection_or_game",
            ),
            models.UniqueConstraint(fields=["club", "collection"], name="assigned_once"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(collection=None), name="one_pin_a_club"
            ),
        )

    def __str__(self) -> str:
        return f"assignment {self.pk} of club {self.club_id}"


class Post(models.Model):
    """A puzzle that a member put up for one day. It goes when they leave."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="posts", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    day = models.DateField(default=timezone.localdate)
    collection = models.ForeignKey(
        Collection, models.SET_NULL, null=True, related_name="+", help_text="It gives the title."
    )

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["member", "day", "game"], name="posted_once"),
        )

    def __str__(self) -> str:
        return f"game {self.game_id} posted by member {self.member_id}"

    @property
    def title(self) -> str:
        named = self.collection
        return named.title if named and not named.words_hidden else ""


class Reaction(models.Model):
    """What one member made of another's solve. Only their club sees it."""

    class Kind(models.TextChoices):
        WELL_DONE = "well_done", _("Well done")
        FAST = "fast", _("So fast")
        WOW = "wow", _("Wow")
        LOVE = "love", _("Love it")

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+", db_index=False)
    solve = models.ForeignKey(Attempt, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["member", "solve"], name="reacted_once"),)

    def __str__(self) -> str:
        return f"reaction of member {self.member_id} to attempt {self.solve_id}"
