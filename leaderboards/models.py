"""One best time per player and leaderboard, derived from the solves that count."""

from django.db import models

from accounts.models import Player
from solves.models import Attempt

ORDER = ("elapsed_ms", "finished_at", "player_id")


class BestTime(models.Model):
    leaderboard = models.CharField(max_length=32, help_text="A key from `leaderboards.keys`.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    # A solve is deleted only when its player leaves, and these rows go first.
    solve = models.ForeignKey(
        Attempt, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    elapsed_ms = models.PositiveBigIntegerField()
    finished_at = models.DateTimeField()
    listed = models.BooleanField(help_text="False for guests, who only see where they would stand.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player", "leaderboard"], name="one_best_time"),
        )
        indexes = (
            models.Index(
                fields=["leaderboard", "elapsed_ms", "finished_at", "player"],
                condition=models.Q(listed=True),
                name="best_time_rank",
            ),
        )

    def __str__(self) -> str:
        return f"{self.elapsed_ms} ms on {self.leaderboard}"
