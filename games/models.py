"""Stored games, and the rules of each level."""

import secrets
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.levels import SYMMETRIES, LevelRules, Tier

# No 0, o, 1, i or l, so that a code can be read aloud or typed from paper.
CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


class LevelName(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")
    MASTER = "master", _("Master")


class Level(models.Model):
    """The editable form of the engine's `LevelRules`."""

    name = models.CharField(primary_key=True, max_length=10, choices=LevelName)
    position = models.PositiveSmallIntegerField(unique=True, editable=False)
    blanks = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Leave empty for as many as possible."
    )
    tier = models.PositiveSmallIntegerField(
        "techniques",
        choices=[(tier.value, tier.name.lower()) for tier in Tier],
        help_text="The hardest kind that a game of this level may need.",
    )
    ceiling = models.PositiveIntegerField(
        null=True, blank=True, help_text="A game that scores more belongs to a higher level."
    )
    min_score = models.PositiveIntegerField(default=0, help_text="Steers the generator only.")
    max_score = models.PositiveIntegerField(
        null=True, blank=True, help_text="Steers the generator only."
    )
    symmetry = models.CharField(
        max_length=12, choices=[(name, name) for name in SYMMETRIES], default="none"
    )

    class Meta:
        ordering = ("position",)

    def __str__(self) -> str:
        return self.get_name_display()

    def rules(self) -> LevelRules:
        return LevelRules(
            name=self.name,
            blanks=self.blanks,
            tier=Tier(self.tier),
            ceiling=self.ceiling,
            min_score=self.min_score,
            max_score=self.max_score,
            symmetry=self.symmetry,
        )


class GameQuerySet(models.QuerySet["Game"]):
    def published(self) -> Self:
        return self.filter(status=Game.Status.PUBLISHED)

    def dealable(self) -> Self:
        """No dealt game needs guessing, whoever published it."""
        return self.published().exclude(hardest="trial")

    def reachable(self) -> Self:
        """Games whose link works. A scheduled daily's does from its day on."""
        come = Daily.objects.filter(game=models.OuterRef("pk"), date__lte=timezone.localdate())
        return self.filter(~models.Q(status=Game.Status.RESERVED) | models.Exists(come))


class Game(models.Model):
    """One Sudoku. Its puzzle and answer never change."""

    class Status(models.TextChoices):
        PUBLISHED = "published"
        UNLISTED = "unlisted"
        RESERVED = "reserved"
        RETIRED = "retired"

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    seed = models.TextField(blank=True, editable=False)
    level = models.ForeignKey(Level, models.PROTECT, related_name="games", db_index=False)
    answer = models.CharField(max_length=81, editable=False)
    puzzle = models.CharField(max_length=81, unique=True, editable=False)
    generator_version = models.PositiveSmallIntegerField(null=True, editable=False)
    grader_version = models.PositiveSmallIntegerField(default=0, editable=False)
    score = models.PositiveIntegerField(editable=False)
    hardest = models.CharField("hardest technique", max_length=32, editable=False)
    level_curated = models.BooleanField("level set by a curator", default=False, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PUBLISHED)
    played = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        # Codes are random, so dealing seeks from a random one instead of sorting.
        indexes = (models.Index(fields=["level", "status", "played", "code"], name="game_deal"),)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("share", args=[self.code])

    @property
    def blanks(self) -> int:
        return self.puzzle.count("0")

    @property
    def is_secret(self) -> bool:
        """Whether it is reserved for a day that has not come."""
        reserved = self.status == Game.Status.RESERVED
        return reserved and not Game.objects.reachable().filter(pk=self.pk).exists()

    def end_reservation(self) -> None:
        """No job runs at midnight, so whoever first reaches a scheduled daily calls this."""
        if self.status == Game.Status.RESERVED:
            reserved = Game.objects.filter(pk=self.pk, status=Game.Status.RESERVED)
            reserved.update(status=Game.Status.UNLISTED)
            self.refresh_from_db(fields=["status"])


class Daily(models.Model):
    """The game that everyone gets at one level on one day."""

    date = models.DateField()
    level = models.ForeignKey(Level, models.PROTECT, related_name="+", db_index=False)
    game = models.OneToOneField(Game, models.PROTECT, related_name="daily")
    # What unscheduling gives back to the game. It is empty unless a curator scheduled it.
    status_before = models.CharField(
        max_length=10, choices=Game.Status, blank=True, default="", editable=False
    )

    class Meta:
        verbose_name_plural = "dailies"
        constraints = (models.UniqueConstraint(fields=["date", "level"], name="one_daily_a_level"),)

    def __str__(self) -> str:
        return f"{self.level_id} daily of {self.date}"
