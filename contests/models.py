"""Contests, and who is in them. A contest's state is not stored: it follows from the clock."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown
from games.models import CODE_LENGTH, Game, Level, Variant, new_code
from games.variants import kind_label
from solves.models import Attempt

MAX_PLAYERS = 200
DEFAULT_MINUTES = 20
COUNTDOWN = timedelta(seconds=5)


class State(models.TextChoices):
    LOBBY = "lobby", _("Waiting to start")
    COUNTDOWN = "countdown", _("Starting")
    PLAYING = "playing", _("Playing")
    OVER = "over", _("Over")


class Outcome(models.TextChoices):
    """How far a player has got, the best first."""

    SOLVED = "solved", _("Solved")
    PLAYING = "playing", _("Playing")
    WAITING = "waiting", _("Not started")
    GIVEN_UP = "given_up", _("Given up")
    UNRANKED = "unranked", _("Unranked")  # A curator has rejected the solve.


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
    # Shared by a contest and all its rematches, over which points add up.
    series = models.CharField(
        max_length=CODE_LENGTH, default=new_code, editable=False, db_index=True
    )
    round = models.PositiveIntegerField(default=1)
    key = models.CharField(max_length=64, blank=True, help_text="Its maker’s id for the request.")
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="When its countdown ends.")
    ended_at = models.DateTimeField(null=True, blank=True, help_text="If before its limit.")
    # When the host, or whoever stands in for them, last asked for news.
    host_seen_at = models.DateTimeField(default=timezone.now)
    settled = models.BooleanField(default=False, help_text="Its places and points are stored.")
    # It rises with each change but a move, which tells every process that its copy is stale.
    version = models.PositiveIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return f"contest {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.code])

    @property
    def label(self) -> str:
        return kind_label(self.variant, self.level_id)

    @property
    def ends_at(self) -> datetime | None:
        if self.ended_at or self.starts_at is None:
            return self.ended_at
        return self.starts_at + timedelta(minutes=self.minutes)

    @property
    def cancelled(self) -> bool:
        """Whether it was ended before it began."""
        return self.ended_at is not None and self.starts_at is None

    def state(self, now: datetime) -> State:
        """It cannot tell that everyone is done until `ending.settle` has noticed."""
        # Whatever this server's clock says, since another's may be ahead.
        if self.ended_at or self.settled:
            return State.OVER
        if self.starts_at is None or now < self.starts_at - COUNTDOWN:
            return State.LOBBY
        if now < self.starts_at:
            return State.COUNTDOWN
        return State.OVER if self.ends_at and now >= self.ends_at else State.PLAYING


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def attending(self) -> Self:
        """Players, and a host who watches. Whoever has played stays, even after leaving."""
        played = Q(attempt__isnull=False) | ~Q(outcome="")
        return self.filter(Q(left=False, player__isnull=False) | played, removed=False)

    def present(self) -> Self:
        """Those who have a place."""
        return self.attending().filter(watching=False)

    def active(self) -> Self:
        """Those who are still there to play or to host, the longest-standing first."""
        return self.filter(shown("player__"), removed=False, left=False).order_by("pk")


class Entrant(models.Model):
    """One player's place in one contest. It outlives a deleted account, nameless."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    nickname = models.CharField(max_length=150, blank=True, help_text="A guest’s.")
    attempt = models.OneToOneField(
        Attempt, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    joined_at = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(default=False, help_text="By the host, or from the club.")
    left = models.BooleanField(default=False)
    watching = models.BooleanField(default=False, help_text="A host who does not play.")
    stands_in = models.BooleanField(default=False, help_text="For a host who is away.")
    key = models.CharField(max_length=64, blank=True, help_text="Tells a guest’s repeated Join.")
    points_before = models.PositiveIntegerField(default=0, help_text="From earlier rounds.")
    # Copied from the attempt at the end, or before it is deleted. Until then `outcome` is empty.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    filled = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)
    elapsed_ms = models.PositiveBigIntegerField(null=True, blank=True)
    # Stored for every finisher when one is deleted, whose time then goes.
    finish_order = models.PositiveSmallIntegerField(null=True, blank=True)
    # Stored when the contest is settled.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(default=0)

    objects = EntrantQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["contest", "player"], condition=Q(player__isnull=False), name="entrant_once"
            ),
        )

    def __str__(self) -> str:
        return f"entrant {self.pk} of contest {self.contest_id}"
