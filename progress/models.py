"""Drills, their rounds, and the steps that players missed in their own games."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from games.models import Daily, Game
from solves.models import Attempt, Seen

DRILLS_A_ROUND = 5


class MissedStepQuerySet(models.QuerySet["MissedStep"]):
    def allowed(self) -> Self:
        """Those whose game is no daily, and is one that their player can no longer play ranked.

        A curator can schedule a game at any time, so this is asked whenever one is served.
        """
        game, player = OuterRef("attempt__game"), OuterRef("attempt__player")
        ranked = Attempt.objects.open().filter(player=player, game=game, unranked_reason="")
        return self.filter(
            Exists(Seen.objects.filter(player=player, game=game)),
            ~Exists(ranked),
            ~Exists(Daily.objects.filter(game=game)),
        ).exclude(attempt__game__status=Game.Status.RESERVED)

    def waiting_for(self, player: Player) -> Self:
        return self.filter(attempt__player=player, found_at=None).allowed()


class MissedStep(models.Model):
    """A position at which a player stalled. It follows its attempt from guest to account."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="+", db_index=False)
    technique = models.CharField(max_length=32)
    grid = models.TextField()
    candidates = models.JSONField(help_text="A list of digits for each cell.")
    found_at = models.DateTimeField(
        null=True, blank=True, help_text="When its drill was answered rightly."
    )

    objects = MissedStepQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["attempt", "technique", "grid"], name="missed_once"),
        )

    def __str__(self) -> str:
        return f"{self.technique} missed in attempt {self.attempt_id}"


class DrillRound(models.Model):
    """Five drills of one technique. Each is made when the one before it has been answered."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    technique = models.CharField(max_length=32)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["player", "technique"],
                condition=Q(finished_at=None),
                name="one_open_round_a_technique",
            ),
        )

    def __str__(self) -> str:
        return f"round {self.pk} of {self.technique}"


class DrillOutcome(models.TextChoices):
    RIGHT = "right", pgettext_lazy("outcome of a drill", "Right")
    WRONG = "wrong", pgettext_lazy("outcome of a drill", "Wrong")
    SHOWN = "shown", pgettext_lazy("outcome of a drill", "Shown")


class Drill(models.Model):
    """It keeps its position, so that an upgrade of the engine changes none that is being played."""

    round = models.ForeignKey(DrillRound, models.CASCADE, related_name="drills", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Its place in the round, from 1.")
    puzzle = models.TextField()
    grid = models.TextField()
    candidates = models.JSONField(help_text="A list of digits for each cell.")
    layout = models.TextField(blank=True, default="", db_default="", help_text="A killer’s cages.")
    own = models.BooleanField(default=False, help_text="It is from one of the player’s games.")
    missed = models.ForeignKey(
        MissedStep, models.SET_NULL, null=True, blank=True, related_name="drills"
    )
    asked_where = models.BooleanField(default=False)
    outcome = models.CharField(max_length=8, choices=DrillOutcome, blank=True)
    answer = models.JSONField(null=True, blank=True, help_text="Its kind, cell and digit.")
    served_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["round", "number"], name="one_drill_a_place"),
            models.CheckConstraint(
                condition=Q(outcome="", answered_at=None)
                | (~Q(outcome="") & Q(answered_at__isnull=False)),
                name="drill_answered_when_judged",
            ),
        )

    def __str__(self) -> str:
        return f"drill {self.number} of round {self.round_id}"
