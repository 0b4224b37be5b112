"""Players' votes, and what the site has learned from their times."""

from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game, LevelName, Variant
from solves.models import Attempt, HeldReason


class Verdict(models.TextChoices):
    TOO_EASY = "too_easy", _("Too easy")
    RIGHT = "about_right", _("About right")
    TOO_HARD = "too_hard", _("Too hard")


class VoteQuerySet(models.QuerySet["Vote"]):
    def counted(self) -> Self:
        return self.filter(player__banned=False)


class Vote(models.Model):
    """What a player made of a game's level."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    verdict = models.CharField(max_length=12, choices=Verdict)
    created_at = models.DateTimeField(default=timezone.now)

    objects = VoteQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "game"], name="one_vote_a_game"),)

    def __str__(self) -> str:
        return f"vote of player {self.player_id} on game {self.game_id}"


class Learned(models.Model):
    """The sums of a `ratings.estimates.Tally`. A subclass's other figures derive from them."""

    solves = models.PositiveIntegerField(default=0)
    weight = models.FloatField(default=0)
    total = models.FloatField(default=0)
    # Rises with every write, so that a writer can tell that another came first.
    revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True


class GameEstimate(Learned):
    """How long a game takes."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    typical_ms = models.PositiveBigIntegerField(default=0, help_text="For an average player.")
    log_sd = models.FloatField(default=0, help_text="The uncertainty, in log time.")
    suggested_level = models.CharField(max_length=10, choices=LevelName, blank=True)
    strength = models.FloatField(default=0, help_text="Of the evidence that it is mislevelled.")
    quiet_until = models.PositiveIntegerField(
        db_default=0, default=0, help_text="It stays out of the queue until it has so many solves."
    )

    class Meta:
        verbose_name = _("game estimate")
        verbose_name_plural = _("game estimates")

    def __str__(self) -> str:
        return f"estimate of game {self.game_id}"


class Rating(Learned):
    """How fast a player is."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    points = models.IntegerField(default=1500, help_text="1500 is average, and more is faster.")
    # The one number that pages show, as the “rating”.
    table_points = models.IntegerField(default=0, help_text="The points, less their uncertainty.")
    left_out = models.JSONField(
        db_default=[], default=list, help_text="Games of which a solve was found not to count."
    )
    # What the latest solve did, for its result. It holds while `table_points` is `last_points`.
    last_solve_id = models.BigIntegerField(null=True, blank=True)
    last_points = models.IntegerField(null=True, blank=True)
    last_change = models.IntegerField(null=True, blank=True, help_text="None for a first rating.")

    class Meta:
        indexes = (models.Index(fields=["-table_points", "player"], name="rating_table"),)

    def __str__(self) -> str:
        return f"rating of player {self.player_id}"


class Outlier(models.Model):
    """A solve far faster than its player's rating predicts. It is not held.

    One with a `reason` is older than the fair play rules, which would have held it for that. Its
    expected time is an average player's.
    """

    solve = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    expected_ms = models.PositiveBigIntegerField()
    reason = models.CharField(
        max_length=16, choices=HeldReason, blank=True, db_default="", default=""
    )

    def __str__(self) -> str:
        return f"outlier {self.solve_id}"


class Calibration(models.Model):
    """The site's own `ratings.estimates.Curve` for a variant.

    Until it has one, classic goes by the built-in curve, and another variant's times are guesses.
    """

    variant = models.CharField(primary_key=True, max_length=10, choices=Variant)
    intercept = models.FloatField()
    slope = models.FloatField()
    level_scores = models.JSONField(help_text="Each level’s typical score.")
    solves = models.PositiveBigIntegerField(help_text="How many there were when it was learned.")

    def __str__(self) -> str:
        return f"calibration of {self.variant} from {self.solves} solves"


class TechniqueTimes(models.Model):
    """How long each digit of one attempt took, by the technique that it needed."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="+")
    unaided_ms = models.JSONField(help_text="For each technique, the times of its unaided steps.")
    helped = models.JSONField(help_text="The techniques at which help was asked for.")

    def __str__(self) -> str:
        return f"technique times of attempt {self.attempt_id}"
