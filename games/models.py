"""Stored games, and the rules of each level."""

import secrets
from dataclasses import asdict
from datetime import UTC, datetime
from math import isqrt
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.refusals import Refusal
from games.engine.geometry import Geometry, geometry_of
from games.engine.levels import RULES_OF, SYMMETRIES, LevelRules, Tier
from games.words import daily_name

# No 0, o, 1, i or l, so that a code can be read aloud or typed from paper.
CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
CODE_LENGTH = 10
# Dealing moves on from a game after this many starts, even if too few of them became solves.
DEALS_WANTED = 15
# Stands for the end of a contest that has no start yet.
UNDECIDED = datetime(9000, 1, 1, tzinfo=UTC)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


class LevelName(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")
    MASTER = "master", _("Master")


class Variant(models.TextChoices):
    CLASSIC = "classic", pgettext_lazy("variant", "Classic")
    FOUR = "4x4", "4×4"
    SIX = "6x6", "6×6"
    DIAGONAL = "diagonal", pgettext_lazy("variant", "Diagonal")
    JIGSAW = "jigsaw", pgettext_lazy("variant", "Jigsaw")
    KILLER = "killer", pgettext_lazy("variant", "Killer")


_TIER_NAMES = {
    Tier.SINGLES: pgettext_lazy("techniques", "singles"),
    Tier.SUBSETS: pgettext_lazy("techniques", "subsets"),
    Tier.PATTERNS: pgettext_lazy("techniques", "patterns"),
    Tier.CHAINS: pgettext_lazy("techniques", "chains"),
}
_SYMMETRY_NAMES = {
    "none": pgettext_lazy("symmetry", "none"),
    "rotational": pgettext_lazy("symmetry", "rotational"),
    "mirror": pgettext_lazy("symmetry", "mirror"),
    "diagonal": pgettext_lazy("symmetry", "diagonal"),
}


class Level(models.Model):
    name = models.CharField(
        pgettext_lazy("of a level", "name"), primary_key=True, max_length=10, choices=LevelName
    )
    position = models.PositiveSmallIntegerField(unique=True, editable=False)

    class Meta:
        verbose_name = _("level")
        verbose_name_plural = _("levels")
        ordering = ("position",)
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.get_name_display()


class VariantLevelManager(models.Manager["VariantLevel"]):
    def fill_in(self) -> None:
        """Makes a row for every level of every variant, and brings the unedited up to date."""
        stored, missing = self.in_bulk(), []
        for variant, defaults in RULES_OF.items():
            for rules in defaults:
                key, values = f"{variant}-{rules.name}", asdict(rules)
                values["level_id"] = values.pop("name")
                if key not in stored:
                    missing.append(VariantLevel(key, variant, **values))
                elif not stored[key].edited and stored[key].rules() != rules:
                    self.filter(key=key, edited=False).update(**values)
        self.bulk_create(missing, ignore_conflicts=True)


class VariantLevel(models.Model):
    """The editable rules of one level of one variant. `games.stock.site_rules` reads them.

    Until a curator edits it, a row only shows the engine's rules, which a release may change.
    """

    key = models.CharField(primary_key=True, max_length=24, editable=False)
    variant = models.CharField(_("variant"), max_length=10, choices=Variant, editable=False)
    level = models.ForeignKey(
        Level, models.PROTECT, related_name="+", db_index=False, editable=False
    )
    edited = models.BooleanField(_("changed by a curator"), default=False, editable=False)
    blanks = models.PositiveSmallIntegerField(
        _("blanks"), null=True, blank=True, help_text=_("Leave empty for as many as possible.")
    )
    tier = models.PositiveSmallIntegerField(
        _("techniques"),
        choices=[(tier.value, _TIER_NAMES[tier]) for tier in Tier],
        help_text=_("The hardest kind that a game of this level may need."),
    )
    ceiling = models.PositiveIntegerField(
        _("ceiling"),
        null=True,
        blank=True,
        help_text=_("A game that scores more belongs to a higher level."),
    )
    min_score = models.PositiveIntegerField(
        _("min score"), default=0, help_text=_("Steers the generator only.")
    )
    max_score = models.PositiveIntegerField(
        _("max score"), null=True, blank=True, help_text=_("Steers the generator only.")
    )
    symmetry = models.CharField(
        _("symmetry"),
        max_length=12,
        choices=[(name, _SYMMETRY_NAMES[name]) for name in SYMMETRIES],
        default="none",
    )

    objects = VariantLevelManager()

    class Meta:
        verbose_name = _("level rules")
        verbose_name_plural = _("level rules")
        constraints = (
            models.UniqueConstraint(fields=["variant", "level"], name="one_set_of_rules_a_level"),
        )

    def __str__(self) -> str:
        return f"{Variant(self.variant).label} · {LevelName(self.level_id).label}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A level that is set back to the engine's rules follows them again."""
        self.edited = self.rules() not in RULES_OF[self.variant]
        super().save(*args, **kwargs)

    def rules(self) -> LevelRules:
        return LevelRules(
            name=self.level_id,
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
        """Games whose link works: a scheduled daily's from its day on, a contest's from its end."""
        come = Daily.objects.filter(game=models.OuterRef("pk"), date__lte=timezone.localdate())
        unreserved = ~models.Q(status=Game.Status.RESERVED) | models.Exists(come)
        ended = models.Q(closed_until__lte=timezone.now())
        return self.filter((models.Q(closed_until=None) & unreserved) | ended)

    def in_contest(self) -> Self:
        """`Game.in_contest` as a filter."""
        return self.filter(closed_until__gt=timezone.now())


class Game(models.Model):
    """One Sudoku. Its puzzle and answer never change."""

    class Status(models.TextChoices):
        PUBLISHED = "published", _("Published")
        UNLISTED = "unlisted", _("Unlisted")
        RESERVED = "reserved", _("Reserved")
        RETIRED = "retired", _("Retired")
        # Devices hold these games with their answers, so none ever takes another status.
        OFFLINE = "offline", _("For offline play")

    code = models.CharField(
        _("code"), max_length=CODE_LENGTH, unique=True, default=new_code, editable=False
    )
    seed = models.TextField(blank=True, editable=False)
    level = models.ForeignKey(
        Level, models.PROTECT, related_name="games", db_index=False, verbose_name=_("level")
    )
    answer = models.CharField(max_length=81, editable=False)
    puzzle = models.CharField(max_length=81, editable=False)
    variant = models.CharField(
        _("variant"),
        max_length=10,
        choices=Variant,
        default=Variant.CLASSIC,
        db_default=Variant.CLASSIC,
        editable=False,
    )
    # A jigsaw's regions or a killer's cages, which are as secret as the givens.
    layout = models.TextField(blank=True, default="", db_default="", editable=False)
    generator_version = models.PositiveSmallIntegerField(null=True, editable=False)
    grader_version = models.PositiveSmallIntegerField(default=0, editable=False)
    score = models.PositiveIntegerField(_("score"), editable=False)
    hardest = models.CharField(_("hardest technique"), max_length=32, editable=False)
    level_curated = models.BooleanField(_("level set by a curator"), default=False, editable=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PUBLISHED)
    played = models.BooleanField(default=False, editable=False)
    # For how many more starts it goes before other games. 0 once its solves are enough to judge it.
    deals_wanted = models.PositiveSmallIntegerField(
        default=DEALS_WANTED, db_default=DEALS_WANTED, editable=False
    )
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)
    # The contest that it was made for, and when that ends: `UNDECIDED` until it has a start.
    # `contests.access` repeats them here, so that the rules of play need no further query.
    contest_code = models.CharField(
        max_length=CODE_LENGTH, blank=True, default="", db_default="", editable=False
    )
    closed_until = models.DateTimeField(null=True, blank=True, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        # Codes are random, so dealing seeks from a random one instead of sorting.
        indexes = (
            models.Index(
                fields=["level", "variant", "status", "deals_wanted", "code"], name="game_deal"
            ),
            models.Index(
                fields=["closed_until"],
                condition=models.Q(closed_until__isnull=False),
                name="game_of_contest",
            ),
        )
        # Many killers have no givens, and so the same puzzle.
        constraints = (
            models.UniqueConstraint(fields=["puzzle", "variant", "layout"], name="one_game_a_grid"),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("share", args=[self.code])

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.variant, self.layout)

    @property
    def size(self) -> int:
        return isqrt(len(self.puzzle))

    @property
    def blanks(self) -> int:
        return self.puzzle.count("0")

    @property
    def is_for_offline(self) -> bool:
        """Whether it belongs to the offline stock, and so is never ranked."""
        return self.status == Game.Status.OFFLINE

    @property
    def in_contest(self) -> bool:
        """Whether it belongs to a contest that has not ended, or not begun."""
        return self.closed_until is not None and timezone.now() < self.closed_until

    @property
    def is_secret(self) -> bool:
        """Whether it is reserved for a day that has not come, or a contest that has not ended."""
        if self.in_contest:
            return True
        reserved = self.status == Game.Status.RESERVED
        return reserved and not Game.objects.reachable().filter(pk=self.pk).exists()

    def end_reservation(self) -> None:
        """No job runs at midnight, so whoever first reaches a reserved game calls this."""
        if self.status == Game.Status.RESERVED and not self.in_contest:
            reserved = Game.objects.filter(pk=self.pk, status=Game.Status.RESERVED)
            reserved.update(status=Game.Status.UNLISTED)
            self.refresh_from_db(fields=["status"])


class NoVariantDaily(Refusal):
    code = "no_variant_daily"
    detail = _("Daily puzzles are classic Sudoku only.")


class Daily(models.Model):
    """The game that everyone gets at one level on one day."""

    date = models.DateField(_("date"))
    level = models.ForeignKey(
        Level, models.PROTECT, related_name="+", db_index=False, verbose_name=_("level")
    )
    game = models.OneToOneField(Game, models.PROTECT, related_name="daily", verbose_name=_("game"))
    # What unscheduling gives back to the game. It is empty unless a curator scheduled it.
    status_before = models.CharField(
        max_length=10, choices=Game.Status, blank=True, default="", editable=False
    )

    class Meta:
        verbose_name = _("daily")
        verbose_name_plural = _("dailies")
        constraints = (models.UniqueConstraint(fields=["date", "level"], name="one_daily_a_level"),)

    def __str__(self) -> str:
        return daily_name(self.level_id, self.date)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Streaks and club tables rely on every daily being classic, whoever makes it."""
        if self.game.variant != Variant.CLASSIC:
            raise NoVariantDaily
        super().save(*args, **kwargs)
