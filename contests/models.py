"""Contests, and who is in them. A contest's state is not stored: it follows from the clock."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import CODE_LENGTH, Game, Level, Variant, new_code
from solves.models import Attempt

MAX_PLAYERS = 200
DEFAULT_MINUTES = 20
COUNTDOWN = timedelta(seconds=5)


class State(models.TextChoices):
    LOBBY = "lobby", _("Waiting to start")
    COUNTDOWN = "countdown", _("Starting")
    PLAYING = "playing", _("Playing")
    OVER = "over", _("Over")


class Contest(models.Model):
    """A live event in which everyone starts the same new game at the same moment."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    club = models.ForeignKey(
        "clubs.Club", models.SET_NULL, null=True, blank=True, related_name="contests"
    )
    # It stays set when the club is deleted, so that the contest does not become public.
    members_only = models.BooleanField(default=False)
    variant = models.CharField(max_length=10, choices=Variant, default=Variant.CLASSIC)
    level = models.ForeignKey(Level, models.PROTECT, related_name="+", db_index=False)
    minutes = models.PositiveSmallIntegerField(default=DEFAULT_MINUTES)
    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    # The contest of which this is the rematch.
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="When its countdown ends.")
    ended_at = models.DateTimeField(null=True, blank=True, help_text="If before its limit.")

    def __str__(self) -> str:
        return f"contest {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.code])

    @property
    def ends_at(self) -> datetime | None:
        if self.starts_at is None:
            return None
        return self.ended_at or self.starts_at + timedelta(minutes=self.minutes)

    def state(self, now: datetime) -> State:
        if self.starts_at is None or now < self.starts_at - COUNTDOWN:
            return State.LOBBY
        if now < self.starts_at:
            return State.COUNTDOWN
        return State.OVER if self.ends_at and now >= self.ends_at else State.PLAYING


class Entrant(models.Model):
    """One player's place in one contest. It outlives a deleted account, nameless."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    nickname = models.CharField(max_length=150, blank=True, help_text="A guest’s.")
    attempt = models.OneToOneField(
        Attempt, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    joined_at = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(default=False, help_text="By the host.")

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["contest", "player"], condition=Q(player__isnull=False), name="entrant_once"
            ),
        )

    def __str__(self) -> str:
        return f"entrant {self.pk} of contest {self.contest_id}"
